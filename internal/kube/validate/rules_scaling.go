package validate

import "strings"

func scalingRules() rules {
	replicas := all(notAbove("minReplicas", "maxReplicas"), on("minReplicas", atLeast(0)),
		on("maxReplicas", atLeast(1)))
	return rules{
		"autoscaling/v1.HorizontalPodAutoscalerSpec":            replicas,
		"autoscaling/v2.HorizontalPodAutoscalerSpec":            replicas,
		"autoscaling/v2.CrossVersionObjectReference: kind name": pathSegment,

		"autoscaling/v2.MetricSpec": metricHasSource,
		"autoscaling/v2.MetricSpec.type": enum("ContainerResource", "External", "Object",
			"Pods", "Resource"),
		"autoscaling/v2.MetricIdentifier.name":            pathSegment,
		"autoscaling/v2.MetricTarget.type":                enum("AverageValue", "Utilization", "Value"),
		"autoscaling/v2.MetricTarget: value averageValue": positive,
		"autoscaling/v2.MetricTarget.averageUtilization":  atLeast(1),
		"autoscaling/v2.ResourceMetricSource.target":      exactlyOne("averageUtilization", "averageValue"),
		"autoscaling/v2.PodsMetricSource.target":          atLeastOne("averageValue"),
		"autoscaling/v2.ObjectMetricSource.target":        atLeastOne("value", "averageValue"),
		"autoscaling/v2.ExternalMetricSource.target":      exactlyOne("value", "averageValue"),

		"autoscaling/v2.HPAScalingRules.stabilizationWindowSeconds": between(0, 3600),
		"autoscaling/v2.HPAScalingRules.selectPolicy":               enum("Disabled", "Max", "Min"),
		"autoscaling/v2.HPAScalingPolicy.type":                      enum("Percent", "Pods"),
		"autoscaling/v2.HPAScalingPolicy.value":                     atLeast(1),
		"autoscaling/v2.HPAScalingPolicy.periodSeconds":             between(1, 1800),

		"policy/v1.PodDisruptionBudgetSpec":                              atMostOne("minAvailable", "maxUnavailable"),
		"policy/v1.PodDisruptionBudgetSpec: minAvailable maxUnavailable": countOrShare,

		"scheduling/v1.PriorityClass.value": userPriority,
	}
}

func metricHasSource(n *node) {
	sources := map[string]string{
		"ContainerResource": "containerResource", "External": "external", "Object": "object", "Pods": "pods",
		"Resource": "resource",
	}
	if source, known := sources[n.text("type")]; known {
		n.require(source)
	}
}

func userPriority(n *node) {
	const most = 1_000_000_000
	if priority, _ := n.number(); priority > most && !strings.HasPrefix(n.id.Name, "system-") {
		n.invalid("must be at most 1000000000.")
	}
}
