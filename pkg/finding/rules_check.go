package finding

// Codes about a Flux repository, from check and refactor.
const (
	DefinedTwice        Code = "defined-twice"
	TwoOwners           Code = "two-owners"
	PathMissing         Code = "path-missing"
	SourceMissing       Code = "source-missing"
	DependencyMissing   Code = "dependency-missing"
	NamespaceMissing    Code = "namespace-missing"
	NamespaceUndefined  Code = "namespace-undefined"
	VariableUndefined   Code = "variable-undefined"
	NotListed           Code = "not-listed"
	FluxFieldInvalid    Code = "flux-field-invalid"
	PatchRemovesField   Code = "patch-removes-field"
	MarkerNeverUpdated  Code = "marker-never-updated"
	MarkerNamesNoPolicy Code = "marker-names-no-policy"
	HealthCheckMissing  Code = "health-check-missing"
	KindComesLater      Code = "kind-comes-later"
	DecryptionMissing   Code = "decryption-missing"
	VariableUnfilled    Code = "variable-unfilled"
	PatchMatchesNothing Code = "patch-matches-nothing"
	ControllerMissing   Code = "controller-missing"
	WouldPrune          Code = "would-prune"
	MovedUnprotected    Code = "moved-unprotected"
	FileInUTF16         Code = "file-in-utf16"
	NotConnected        Code = "not-connected"
	Refactored          Code = "refactored"
	LeftAlone           Code = "left-alone"
)

func checkRules() []Rule {
	return []Rule{
		blocker(DefinedTwice,
			`One build holds an object twice, and fails with "already registered id".`,
			"delete one of the two copies"),
		allowableBlocker(TwoOwners,
			"Two Kustomizations apply one object. They fight over it, and either may prune it.",
			"annotate it with kustomize.toolkit.fluxcd.io/prune: disabled, let Flux apply that, "+
				"and then remove it from one of them"),
		blocker(PathMissing,
			"A Kustomization or a kustomization.yaml names a file or folder that Flux does not have.",
			"correct the path, or commit the file"),
		allowableBlocker(SourceMissing,
			"A Kustomization or HelmRelease reads a source that the cluster's Kustomizations do not define.",
			"correct the reference, or add the source"),
		blocker(DependencyMissing,
			"A dependsOn names something that does not exist, so it waits for ever.",
			"correct or remove the entry"),
		blocker(NamespaceMissing,
			"A namespaced object has no namespace. Flux has no default.",
			"add metadata.namespace"),
		warning(NamespaceUndefined,
			"An object is in a namespace that the repository does not create, so an empty cluster would not come up.",
			"add the Namespace, unless something else creates it"),
		allowableBlocker(VariableUndefined,
			"A manifest uses a variable that its Kustomization's postBuild does not define.",
			"define it, give it a default as in ${name:=value}, or write $${name} if it is meant for a script"),
		warning(NotListed,
			"Nothing applies a manifest: its kustomization.yaml does not list it, no Kustomization leads to its app, "+
				"or it is JSON.",
			"add it to resources, or delete it"),
		blocker(FluxFieldInvalid,
			"A Flux object has an unknown field, lacks a required one, or has a value that its CRD refuses.",
			"correct the field"),
		blocker(PatchRemovesField,
			"A patch takes a required field from an object. A JSON patch's op: add replaces a map that exists, whole.",
			"patch only the fields that change"),
		warning(PatchMatchesNothing,
			"A patch's target names an object that is not there. kustomize drops the patch without a word.",
			"correct the target, or delete the patch"),
		allowableBlocker(FileInUTF16,
			"A file with several documents is in UTF-16, as PowerShell's > writes it. Flux applies only the first.",
			"save it as UTF-8, as with Set-Content -Encoding utf8"),
		allowableBlocker(ControllerMissing,
			"An object is of one of Flux's kinds, and the cluster's Flux has no controller for that.",
			"install the controller"),
		warning(MarkerNeverUpdated,
			"Image automation cannot act on an $imagepolicy marker.",
			"make it a real comment after its value, in a manifest or a merge patch file"),
		warning(MarkerNamesNoPolicy,
			"An $imagepolicy marker names an ImagePolicy that the repository does not have.",
			"correct the name, or add the policy"),
		allowableBlocker(HealthCheckMissing,
			"A health check names an object that does not exist, so its Kustomization never becomes ready.",
			"correct or remove the check"),
		warning(KindComesLater,
			"An object is applied before or with what it needs first, such as its CRD. "+
				"Unless that is there already, neither is ever applied.",
			"move it to a Kustomization that depends on the one with the CRD or chart"),
		allowableBlocker(DecryptionMissing,
			"A Kustomization has an object that SOPS has encrypted, and no key to read it with.",
			"set spec.decryption on the Kustomization"),
		warning(VariableUnfilled,
			"A manifest seems to use a Flux variable, and its Kustomization has no postBuild.",
			"add a postBuild; or, if it is not meant for Flux, "+
				"annotate the object with kustomize.toolkit.fluxcd.io/substitute: disabled"),
		allowableBlocker(WouldPrune,
			"A change makes Flux delete a volume, a Namespace or a CRD.",
			"to keep it, first annotate it with kustomize.toolkit.fluxcd.io/prune: "+
				"disabled in a merge request of its own"),
		allowableBlocker(MovedUnprotected,
			"An object moves to another Kustomization, and the old one prunes it. It comes back as a new object.",
			"first annotate it with kustomize.toolkit.fluxcd.io/prune: disabled in a merge request of its own"),
		note(Refactored,
			"A refactor changed an app. The message says how."),
		info(NotConnected,
			"connect left a part out. The message says why.",
			"if you want that part, remove the cause and run connect again"),
		note(LeftAlone,
			"A refactor left something as it is. The message says why."),
	}
}
