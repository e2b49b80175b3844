package validate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/robfig/cron/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
)

func workloadRules() rules {
	longRunning := all(selectsTemplate, runsForever)
	return rules{
		"apps/v1.DeploymentSpec":  all(longRunning, deadlineAfterReady),
		"apps/v1.DaemonSetSpec":   longRunning,
		"apps/v1.ReplicaSetSpec":  longRunning,
		"apps/v1.StatefulSetSpec": longRunning,

		"apps/v1.DeploymentSpec: replicas minReadySeconds revisionHistoryLimit progressDeadlineSeconds": atLeast(0),

		"apps/v1.DaemonSetSpec: minReadySeconds revisionHistoryLimit": atLeast(0),
		"apps/v1.ReplicaSetSpec: replicas minReadySeconds":            atLeast(0),
		"apps/v1.StatefulSetSpec: replicas minReadySeconds":           atLeast(0),
		"apps/v1.StatefulSetOrdinals.start":                           atLeast(0),

		"apps/v1.DeploymentStrategy":                         noRollingUpdateWith("Recreate"),
		"apps/v1.StatefulSetUpdateStrategy":                  noRollingUpdateWith("OnDelete"),
		"apps/v1.RollingUpdateDeployment":                    makesProgress,
		"apps/v1.RollingUpdateDeployment.maxSurge":           countOrPercent,
		"apps/v1.RollingUpdateDeployment.maxUnavailable":     countOrShare,
		"apps/v1.RollingUpdateStatefulSetStrategy.partition": atLeast(0),
		"apps/v1.DaemonSetUpdateStrategy":                    daemonSetRollout,

		"apps/v1.StatefulSetPersistentVolumeClaimRetentionPolicy: whenDeleted whenScaled": enum("Retain", "Delete"),

		"batch/v1.JobSpec": runsToCompletion,
		"batch/v1.JobSpec: " +
			"parallelism completions activeDeadlineSeconds backoffLimit ttlSecondsAfterFinished": atLeast(0),
		"batch/v1.CronJobSpec: " +
			"startingDeadlineSeconds successfulJobsHistoryLimit failedJobsHistoryLimit": atLeast(0),

		"batch/v1.CronJobSpec.schedule": schedule,
	}
}

func selectsTemplate(spec *node) {
	written := spec.at("selector")
	var parsed metav1.LabelSelector
	if written.fields() == nil ||
		runtime.DefaultUnstructuredConverter.FromUnstructured(written.fields(), &parsed) != nil {
		return
	}
	selector, err := metav1.LabelSelectorAsSelector(&parsed)
	if err != nil {
		return // The selector's own rules say why.
	}
	templateLabels, set := spec.at("template", "metadata", "labels"), labels.Set{}
	for key := range templateLabels.fields() {
		set[key] = templateLabels.text(key)
	}
	if selector.Empty() {
		written.invalid("must select some label.")
	} else if spec.has("template") && !selector.Matches(set) {
		templateLabels.conflict("must match the selector.")
	}
}

func runsForever(spec *node) {
	pod := spec.at("template", "spec")
	on("restartPolicy", only("Always"))(pod)
	if pod.has("activeDeadlineSeconds") {
		pod.at("activeDeadlineSeconds").invalid("can be given only for a Pod or a Job.")
	}
}

func runsToCompletion(spec *node) {
	policy := spec.at("template", "spec", "restartPolicy")
	switch {
	case !policy.parent.isSet():
	case spec.has("podFailurePolicy") && policy.text() != "Never":
		policy.conflict("must be Never, since podFailurePolicy is given.")
	case !slices.Contains([]string{"OnFailure", "Never"}, policy.text()):
		policy.conflict("must be OnFailure or Never.")
	}
}

func deadlineAfterReady(spec *node) {
	ready, _ := spec.number("minReadySeconds")
	deadline, given := spec.number("progressDeadlineSeconds")
	if !given {
		deadline = 600
	}
	if deadline <= ready {
		spec.at("progressDeadlineSeconds").conflict("must be more than minReadySeconds.")
	}
}

func noRollingUpdateWith(strategy string) rule {
	return func(n *node) {
		if n.text("type") == strategy && n.has("rollingUpdate") {
			n.at("rollingUpdate").invalid("cannot be given where the type is " + strategy + ".")
		}
	}
}

func (n *node) isZero(key string) bool {
	return strings.TrimSuffix(asText(n.fields()[key]), "%") == "0"
}

func makesProgress(n *node) {
	if n.isZero("maxSurge") && n.isZero("maxUnavailable") {
		n.at("maxUnavailable").invalid("cannot be 0 where maxSurge is 0.")
	}
}

// surgesOrStops checks a DaemonSet, whose maxSurge is 0 by default and whose maxUnavailable is 1.
func surgesOrStops(n *node) {
	switch surges := n.has("maxSurge") && !n.isZero("maxSurge"); {
	case surges && !n.isZero("maxUnavailable"):
		n.at("maxUnavailable").conflict("must be 0 where maxSurge is not.")
	case !surges && n.isZero("maxUnavailable"):
		n.at("maxUnavailable").conflict("cannot be 0 where maxSurge is 0.")
	}
}

// daemonSetRollout leaves rollingUpdate alone where the type does not use it, as the server does.
func daemonSetRollout(n *node) {
	if cmp.Or(n.text("type"), "RollingUpdate") == "RollingUpdate" {
		on("rollingUpdate", all(surgesOrStops, on("maxSurge", countOrShare), on("maxUnavailable", countOrShare)))(n)
	}
}

func schedule(n *node) {
	// Versions disagree on a time zone within the schedule.
	if strings.Contains(n.text(), "TZ") {
		return
	}
	if _, err := cron.ParseStandard(n.text()); err != nil {
		n.invalid("must be a cron schedule such as '0 3 * * *'.")
	}
}
