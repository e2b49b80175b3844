package finding

// Codes about single objects.
const (
	ApplyTimeMutation       Code = "apply-time-mutation"
	ApplyRejected           Code = "apply-rejected"
	UnknownField            Code = "unknown-field"
	PartialObject           Code = "partial-object"
	MetadataRemoved         Code = "metadata-removed"
	StatusStripped          Code = "status-stripped"
	FieldRewritten          Code = "field-rewritten"
	ForceRecreates          Code = "force-recreates"
	ReconcileDisabled       Code = "reconcile-disabled"
	SOPSEncrypted           Code = "sops-encrypted"
	NamespaceOnClusterKind  Code = "namespace-on-cluster-kind"
	Placeholder             Code = "placeholder"
	APIRemoved              Code = "api-removed"
	KindNotServed           Code = "kind-not-served"
	JobWithTTL              Code = "job-with-ttl"
	ReplicasUnderAutoscaler Code = "replicas-under-autoscaler"
	DependsOnInvalid        Code = "depends-on-invalid"
)

func objectRules() []Rule {
	return []Rule{
		blocker(ApplyTimeMutation,
			"An object uses config.kubernetes.io/apply-time-mutation, which Flux does not know.",
			"write the live value into the file and remove the annotation"),
		allowableBlocker(ApplyRejected,
			"The API server rejects an object, for a wrong type, a repeated key or a bad name, say. "+
				"In Flux that stops the whole app.",
			"correct the field").
			with(RemedyExclude),
		allowableBlocker(UnknownField,
			"An object has a field or a value that its schema lacks. It is misspelt, or from a newer Kubernetes. "+
				"For check, it is a warning where Flux only drops the field.",
			"correct or remove the field").
			with(RemedyExclude),
		allowableBlocker(PartialObject,
			"An object lacks a required field, so at best it patches a live one. "+
				"Flux sends many such fields as empty. "+
				"For check, it is a warning where Flux does not.",
			"write the whole object as the cluster has it, or leave the file out with --exclude").
			with(RemedyExclude),
		warning(MetadataRemoved,
			"An exported object has a resourceVersion, uid or managedFields. They are removed. "+
				"With them, it may not have been applied lately.",
			"run agent2flux status before the merge, to see how far the cluster is behind Git"),
		warning(StatusStripped,
			"A custom resource keeps data in status. Flux strips that, so it never reaches a cluster again.",
			"move the data out of status, or have something else write it"),
		warning(FieldRewritten,
			"Git has a field that Kubernetes or Flux itself manages, "+
				"so the object is written again at every reconcile.",
			"remove the field"),
		warning(ForceRecreates,
			"An object carries kustomize.toolkit.fluxcd.io/force: enabled, which only Flux obeys.",
			"run agent2flux status before the merge, and remove the key if the cluster rejects the object"),
		blocker(ReconcileDisabled,
			"A label or annotation tells Flux to skip an object: reconcile: disabled, ssa: Ignore or ssa: "+
				"IfNotPresent, in any letter case.",
			"remove it, or leave the file out with --exclude").
			with(RemedyExclude),
		blocker(SOPSEncrypted,
			"A file is encrypted with SOPS, and Flux has no key for it.",
			"put the key in a Secret in Flux's namespace and name it with --sops-secret, "+
				"or leave the file out with --exclude").
			with(RemedyExclude),
		allowedBlocker(NamespaceOnClusterKind,
			"A cluster-scoped object has a namespace, which made the agent fail the revision. "+
				"If accepted, the namespace is removed.",
			"remove metadata.namespace"),
		allowableBlocker(Placeholder,
			"A name or an image holds a placeholder such as <IMAGE> or ${TAG}, or an image is no valid reference. "+
				"Flux fills in nothing.",
			"commit the real value, or leave the file out with --exclude if CI deploys it").
			with(RemedyExclude),
		allowableBlocker(APIRemoved,
			"An object has an apiVersion that Kubernetes or Flux no longer serves.",
			"convert it to the version that the message names").
			with(RemedyExclude),
		allowableBlocker(KindNotServed,
			"An object's kind is misspelt, or is not in its apiVersion. That made the agent fail the revision.",
			"correct the kind or the apiVersion").
			with(RemedyExclude),
		warning(JobWithTTL,
			"A Job deletes itself when done, so Flux creates it again at each reconcile, and does not wait for it.",
			"unless it is safe to repeat, remove ttlSecondsAfterFinished, or the Job itself if its work is done"),
		note(ReplicasUnderAutoscaler,
			"Git sets replicas on a workload that an autoscaler scales. "+
				"The field is left out, or Flux would scale it down."),
		allowedBlocker(DependsOnInvalid,
			"A depends-on annotation is malformed, cyclic, or names an object that the entry does not have. "+
				"That made the agent fail the revision.",
			"correct or remove the annotation"),
	}
}
