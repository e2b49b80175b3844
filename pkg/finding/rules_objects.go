package finding

// Codes about single objects.
const (
	ApplyTimeMutation       Code = "apply-time-mutation"
	ApplyRejected           Code = "apply-rejected"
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
		blocker(ApplyRejected,
			"Server-side apply is known to reject an object, for a repeated env name or an unquoted number, say. In Flux that stops the whole app.",
			"fix the object"),
		blocker(ReconcileDisabled,
			"An object carries kustomize.toolkit.fluxcd.io/reconcile: disabled, so Flux would not apply it.",
			"remove the annotation, or leave the file out with --exclude"),
		blocker(SOPSEncrypted,
			"A file is encrypted with SOPS, and Flux has no key for it.",
			"put the key in a Secret in Flux's namespace and name it with --sops-secret, or leave the file out with --exclude"),
		allowableBlocker(NamespaceOnClusterKind,
			"A cluster-scoped object has a namespace, which made the agent fail the revision. If accepted, the namespace is removed.",
			"remove metadata.namespace"),
		allowableBlocker(Placeholder,
			"A name or an image holds a placeholder such as <IMAGE> or ${TAG}. Flux fills in nothing.",
			"commit the real value, or leave the file out with --exclude if CI deploys it"),
		allowableBlocker(APIRemoved,
			"An object has an apiVersion that Kubernetes or Flux no longer serves.",
			"convert it to the version that the message names"),
		allowableBlocker(KindNotServed,
			"An object's kind is misspelt, or is not in its apiVersion. That made the agent fail the revision.",
			"correct the kind or the apiVersion"),
		warning(JobWithTTL,
			"A Job deletes itself when done, so Flux creates it again at each reconcile.",
			"remove ttlSecondsAfterFinished, or use a CronJob"),
		warning(ReplicasUnderAutoscaler,
			"Git sets replicas on a workload that an autoscaler also scales.",
			"remove replicas from the file after finalize, while the autoscaler has set another number, so that the field has an owner"),
		allowableBlocker(DependsOnInvalid,
			"A depends-on annotation is malformed, cyclic, or names an object that the entry does not have. That made the agent fail the revision.",
			"correct or remove the annotation"),
	}
}
