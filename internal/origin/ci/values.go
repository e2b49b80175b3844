package ci

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"gitlab.com/agent2flux/agent2flux/internal/base/lists"
	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/helm/render"
	kubeclient "gitlab.com/agent2flux/agent2flux/internal/kube/client"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/repository/pipeline"
	"gitlab.com/agent2flux/agent2flux/internal/runbook"
	"gitlab.com/agent2flux/agent2flux/internal/secret"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// simulate follows a job with the values that are for it.
func (r *reader) simulate(written *pipeline.Job) *pipeline.Run {
	run := written.Simulate(nil)
	if len(r.Variables.Given)+len(r.Variables.Recorded) == 0 {
		return run
	}
	scopes := []string{"", run.Holes.Show(run.Environment), written.Name}
	values, given := valuesIn(r.Variables.Recorded, scopes), valuesIn(r.Variables.Given, scopes)
	maps.Copy(values, given)
	run = written.Simulate(values)
	for _, hole := range run.Holes.All() {
		_, hole.IsGiven = given[hole.Name]
	}
	return run
}

// valuesIn lets a later scope beat an earlier one.
func valuesIn(variables []origin.Variable, scopes []string) map[string]string {
	values := map[string]string{}
	for _, scope := range scopes {
		for _, v := range variables {
			if v.Scope == scope {
				values[v.Name] = v.Value
			}
		}
	}
	return values
}

// findValues asks the job's cluster for those that are running, and reports whether all that it needs are known.
func (r *reader) findValues(ctx context.Context, j *job) (bool, error) {
	client, err := r.clientFor(ctx, j)
	solved := map[*pipeline.Hole]bool{}
	for _, f := range j.conversion.fields {
		if client != nil && err == nil && !f.isRestart() {
			err = j.solve(ctx, client, f, solved)
		}
	}
	if err != nil {
		return false, fmt.Errorf("cannot ask the cluster what %s has deployed: %w", j.Name, err)
	}
	for _, f := range j.conversion.fields {
		// A version that is empty by default is typed in for each run.
		if f.varies && j.Holes.Fill(f.version()) == "" {
			for _, hole := range j.Holes.In(f.version()) {
				hole.IsKnown = hole.Value != ""
			}
		}
	}
	recorded := valuesIn(r.Variables.Recorded, []string{j.Name})
	for _, hole := range j.Holes.All() {
		onBranch, isRecorded := recorded[hole.Name]
		if isRecorded && solved[hole] && onBranch != hole.Value {
			r.found.Outdated = append(r.found.Outdated, finding.WouldChange.At(j.Position,
				"The job %s has deployed %s=%s since the migration's branch was made. Its merge would go back to %s.",
				j.Name, hole.Name, hole.Value, onBranch).WithFix("run migrate again before you merge"))
		}
		if hole.IsGiven || isRecorded || solved[hole] {
			r.found.Values = lists.AppendNew(r.found.Values,
				origin.Variable{Name: hole.Name, Value: hole.Value, Scope: j.Name})
		}
	}
	unknown := lists.SortedSet(lists.Map(lists.FlatMap(j.conversion.needs, j.Holes.Unknown),
		func(hole *pipeline.Hole) string { return hole.Name }))
	if len(unknown) > 0 {
		r.found.Findings.Add(r.aboutUnknown(j, unknown, client != nil))
	}
	j.lacksValues = len(unknown) > 0
	return !j.lacksValues, nil
}

func (r *reader) aboutUnknown(j *job, unknown []string, wasAsked bool) finding.Finding {
	scope := ""
	if len(deployersOf(r.jobs)) > 1 {
		scope = j.Name // Each environment may run another version.
	}
	flags := runbook.Command(runbook.Flag("var", lists.Map(unknown, func(name string) string {
		return origin.Variable{Name: name, Value: "VALUE", Scope: scope}.String()
	})...))
	found := finding.VariableUnknown.At(j.conversion.actions[0].Position,
		"The job %s deploys with %s, and Flux must start from what that gave last.", j.Name, words.List(unknown))
	if wasAsked {
		return found.WithSentence("The cluster has no value for that which may be committed.").WithFix("pass %s", flags)
	}
	return found.WithFix("have it read from the cluster with --context=%s=CONTEXT, or pass %s", j.environment, flags)
}

// clientFor returns nil unless the job's cluster is given, and has something to tell.
func (r *reader) clientFor(ctx context.Context, j *job) (*kubeclient.Client, error) {
	isOnly := !slices.ContainsFunc(r.jobs, func(other *job) bool {
		return other.environment != "" && other.environment != j.environment
	}) && lists.Every(r.found.Deployments, func(d origin.Deployment) bool { return d.Environment == j.environment })
	named, isGiven := lists.Find(r.Variables.Clusters, func(c runbook.NamedCluster) bool {
		return c.Environment == j.environment || c.Environment == "" && isOnly
	})
	if !isGiven || len(j.conversion.fields) == 0 {
		return nil, nil
	}
	var err error
	if r.clients[named.Cluster] == nil {
		r.clients[named.Cluster], err = kubeclient.Connect(ctx, named.Cluster)
	}
	return r.clients[named.Cluster], err
}

// solve gives the holes of a field the values with which it is what runs.
func (j *job) solve(ctx context.Context, client *kubeclient.Client, f field, solved map[*pipeline.Hole]bool) error {
	running, err := j.running(ctx, client, f)
	live := j.sameField(f.holder(), running, f.path)
	if live == nil {
		return err
	}
	// A version that the repository has may be only a default, or not deployed yet.
	versions := j.Holes.In(f.version())
	isFixed := func(hole *pipeline.Hole) bool {
		isVersion := f.varies && slices.Contains(versions, hole)
		return hole.IsGiven || hole.IsWritten && !isVersion
	}
	for hole, text := range j.Holes.Solve(f.template, fmt.Sprint(live), isFixed) {
		isHarmless := hole.IsPublic || f.varies || secret.NewCluster().IsHarmless(running, f.path, live)
		if isHarmless && !solved[hole] {
			hole.Value, hole.IsKnown, hole.IsWritten, solved[hole] = text, true, false, true
		}
	}
	return nil
}

// running returns a field's object or values as the cluster has them, or nil.
func (j *job) running(ctx context.Context, client *kubeclient.Client, f field) (value.Map, error) {
	id := f.object.ID()
	if f.release != nil {
		id = manifest.ID{Namespace: f.release.Namespace, Name: f.release.Name}
	}
	if len(j.Holes.Unknown(id.String())) > 0 {
		return nil, nil
	}
	id.Namespace, id.Name = j.Holes.Fill(id.Namespace), j.Holes.Fill(id.Name)
	if f.release == nil {
		object, err := client.Get(ctx, "", id)
		return object.Fields, err
	}
	deployed, err := client.List(ctx, manifest.GroupKind{Kind: "Secret"}, id.Namespace,
		"owner=helm,status=deployed,name="+id.Name)
	if len(deployed) == 0 {
		return nil, err
	}
	stored, err := render.ReadStored(deployed[0])
	return stored.Values, err
}

// sameField follows a path of one value in another. It finds the item of a list by its name, if it has one.
func (j *job) sameField(template, other value.Value, steps []string) value.Value {
	for _, step := range steps {
		template = value.Get(template, step)
		name := j.Holes.Fill(value.At[string](template, "name"))
		if items, isList := other.(value.List); isList && name != "" && len(j.Holes.In(name)) == 0 {
			step = strconv.Itoa(slices.IndexFunc(items, func(item value.Value) bool {
				return value.At[string](item, "name") == name
			}))
		}
		other = value.Get(other, step)
	}
	return other
}
