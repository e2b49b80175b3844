package live

import (
	"context"
	"encoding/base64"
	"maps"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"

	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// objectsIn returns a Kustomization's objects, with the variables that it takes from the cluster filled in.
func objectsIn(
	ctx context.Context, client *kubeclient.Client, ks *build.Kustomization, findings *finding.List,
) ([]*Object, error) {
	objects := make([]*Object, len(ks.Objects))
	for i, object := range ks.Objects {
		objects[i] = &Object{Owner: ks, Versions: Versions{Offline: object, Built: object}}
	}
	if len(objects) == 0 || ks.Spec.PostBuild == nil || len(ks.Spec.PostBuild.SubstituteFrom) == 0 {
		return objects, nil
	}
	vars, err := readVariables(ctx, client, ks, findings)
	if err != nil {
		return nil, err
	}
	spec := ks.Spec
	spec.PostBuild = &kustomizev1.PostBuild{
		Substitute: vars.values, SubstituteStrategy: spec.PostBuild.SubstituteStrategy,
	}
	filled, _, err := build.Run(ks.Artifact, spec)
	if err != nil && vars.complete {
		// The error may quote a Secret's value.
		findings.Add(finding.NotChecked.At(ks.Position(), "%s does not build with the cluster's variables.", ks.Name()))
	}
	for i, o := range objects {
		switch {
		case err != nil || !vars.complete:
			o.lacksVariables = build.HasVariables(o.Built)
		case !value.Equal(o.Built.Fields, filled[i].Fields):
			o.Built.Fields, o.hasSecretVariables = filled[i].Fields, vars.fromSecret
		}
	}
	return objects, nil
}

type variables struct {
	values               map[string]string
	complete, fromSecret bool
}

// readVariables merges as Flux does: a later source wins, and an inline value wins over all.
func readVariables(
	ctx context.Context, client *kubeclient.Client, ks *build.Kustomization, findings *finding.List,
) (variables, error) {
	vars := variables{values: map[string]string{}, complete: true}
	for _, source := range ks.Spec.PostBuild.SubstituteFrom {
		id := manifest.ID{
			GroupKind: manifest.GroupKind{Kind: source.Kind}, Namespace: ks.ID().Namespace, Name: source.Name,
		}
		live, err := client.Get(ctx, "v1", id)
		if err != nil {
			return variables{}, err
		}
		if !live.Exists() && !source.Optional {
			vars.complete = false
			findings.Add(finding.NotChecked.At(ks.Position(),
				"%s takes variables from %s, which is not in the cluster, "+
					"so its objects with variables are not compared.", ks.Name(), id))
		}
		for name := range value.At[value.Map](live.Fields, "data") {
			vars.values[name] = live.Text("data", name)
			if source.Kind == "Secret" {
				decoded, _ := base64.StdEncoding.DecodeString(vars.values[name]) // The server encoded it.
				vars.values[name], vars.fromSecret = string(decoded), true
			}
		}
	}
	maps.Copy(vars.values, ks.Spec.PostBuild.Substitute)
	return vars, nil
}
