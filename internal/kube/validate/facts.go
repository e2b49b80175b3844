package validate

import (
	_ "embed"
	"strings"
)

// openAPITable has a line for each field about which the server's schema says more than its Go type.
//
//go:embed openapi.txt
var openAPITable string

// acceptedWhenAbsent is required by the schema, but the server takes the zero value or fills in a default.
const acceptedWhenAbsent = `
	apiextensions/v1.CustomResourceDefinitionVersion.served apiextensions/v1.CustomResourceDefinitionVersion.storage
	apps/v1.ControllerRevision.revision
	batch/v1.PodFailurePolicy.rules batch/v1.PodFailurePolicyOnPodConditionsPattern.status
	core/v1.Event.involvedObject core/v1.Event.metadata
	core/v1.HTTPHeader.value core/v1.ISCSIPersistentVolumeSource.lun core/v1.ISCSIVolumeSource.lun
	core/v1.LimitRangeSpec.limits core/v1.PreferredSchedulingTerm.preference core/v1.SleepAction.seconds
	core/v1.Sysctl.value
	core/v1.ScaleIOPersistentVolumeSource.secretRef core/v1.ScaleIOVolumeSource.secretRef
	discovery/v1.EndpointSlice.endpoints
	rbac/v1.RoleRef.apiGroup scheduling/v1.PriorityClass.value
	resource/v1.Counter.value resource/v1.DeviceCapacity.value resource/v1.DeviceClass.spec
	resource/v1.ResourceClaim.spec
	resource/v1.ResourceClaimTemplate.spec resource/v1.ResourceClaimTemplateSpec.spec
	resource/v1.ResourcePool.generation
	storage/v1.CSIDriver.spec storage/v1.CSINode.spec storage/v1.CSINodeSpec.drivers storage/v1.TokenRequest.audience`

// rejectedWhenAbsent is optional in the schema, but the server creates no object without it.
const rejectedWhenAbsent = `
	admissionregistration/v1.RuleWithOperations.apiGroups admissionregistration/v1.RuleWithOperations.apiVersions
	admissionregistration/v1.RuleWithOperations.operations admissionregistration/v1.RuleWithOperations.resources
	apiextensions/v1.CustomResourceDefinitionVersion.schema apiextensions/v1.CustomResourceValidation.openAPIV3Schema
	apps/v1.DaemonSet.spec apps/v1.Deployment.spec apps/v1.ReplicaSet.spec apps/v1.ReplicaSetSpec.template
	apps/v1.StatefulSet.spec
	autoscaling/v1.HorizontalPodAutoscaler.spec autoscaling/v2.HorizontalPodAutoscaler.spec
	batch/v1.CronJob.spec batch/v1.Job.spec batch/v1.JobTemplateSpec.spec
	core/v1.ConfigMapEnvSource.name core/v1.ConfigMapKeySelector.name core/v1.ConfigMapProjection.name
	core/v1.ConfigMapVolumeSource.name
	core/v1.SecretEnvSource.name core/v1.SecretKeySelector.name core/v1.SecretProjection.name
	core/v1.SecretVolumeSource.secretName
	core/v1.Container.image core/v1.EphemeralVolumeSource.volumeClaimTemplate core/v1.ExecAction.command
	core/v1.PodDNSConfigOption.name
	core/v1.PersistentVolume.spec core/v1.PersistentVolumeSpec.accessModes core/v1.PersistentVolumeSpec.capacity
	core/v1.PersistentVolumeClaim.spec core/v1.PersistentVolumeClaimSpec.accessModes
	core/v1.PersistentVolumeClaimSpec.resources
	core/v1.Pod.spec core/v1.PodTemplateSpec.spec core/v1.Service.spec core/v1.VolumeNodeAffinity.required
	networking/v1.Ingress.spec networking/v1.IngressClass.spec networking/v1.IngressClassSpec.controller
	networking/v1.IngressServiceBackend.port
	rbac/v1.AggregationRule.clusterRoleSelectors`

// neverValidated holds values that some or all supported versions store without a look at them.
const neverValidated = `
	autoscaling/v2.MetricIdentifier.selector batch/v1.JobTemplateSpec.metadata
	core/v1.PersistentVolumeClaimTemplate.metadata core/v1.PodTemplateSpec.metadata`

// strictness is how much of a value the server looks at. Each level checks less than the one before.
type strictness int

const (
	everything strictness = iota
	typesOnly
	// decodingOnly is for what server-side apply has no schema for, so that it lets unknown fields and
	// repeated keys pass.
	decodingOnly
)

// facts is what a Go type does not say about a field.
type facts struct {
	required bool
	enum     []string
	// keys identify the items of a list, and isSet says that their values do.
	keys       []listKey
	isSet      bool
	strictness strictness
}

type listKey struct{ name, fallback string }

func allFacts() map[string]facts {
	table := map[string]facts{}
	for line := range strings.Lines(openAPITable) {
		if name, rest, found := strings.Cut(strings.TrimSpace(line), "\t"); found {
			table[name] = parseFacts(rest)
		}
	}
	amend := func(names string, change func(*facts)) {
		for name := range strings.FieldsSeq(names) {
			f := table[name]
			change(&f)
			table[name] = f
		}
	}
	amend(acceptedWhenAbsent, func(f *facts) { f.required = false })
	amend(rejectedWhenAbsent, func(f *facts) { f.required = true })
	amend(neverValidated, func(f *facts) { f.strictness = typesOnly })
	amend("storage/v1.StorageClass.reclaimPolicy", func(f *facts) { f.enum = append(f.enum, "") })
	return table
}

func parseFacts(text string) facts {
	var f facts
	for fact := range strings.SplitSeq(text, "\t") {
		switch name, values, _ := strings.Cut(fact, "="); name {
		case "required":
			f.required = true
		case "set":
			f.isSet = true
		case "enum":
			f.enum = strings.Split(values, ",")
		case "keys":
			for key := range strings.SplitSeq(values, ",") {
				name, fallback, _ := strings.Cut(key, ":")
				f.keys = append(f.keys, listKey{name, fallback})
			}
		}
	}
	return f
}
