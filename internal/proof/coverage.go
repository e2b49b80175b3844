package proof

import (
	"slices"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/base/parallel"
	"gitlab.com/agent2flux/agent2flux/internal/kube"
	"gitlab.com/agent2flux/agent2flux/internal/origin"
	"gitlab.com/agent2flux/agent2flux/internal/yaml/value"
	"gitlab.com/agent2flux/agent2flux/pkg/finding"
	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

// fate is what becomes of a file or a document. A file's is the last in this list that any of its documents has.
type fate int

const (
	setAside fate = iota
	proven
	notCovered
)

func (f fate) addTo(counts *Counts) {
	switch f {
	case setAside:
		counts.SetAside++
	case proven:
		counts.Proven++
	case notCovered:
		counts.NotCovered++
	}
}

// account reads all that an origin selects once more, with kubectl's own decoder,
// so that the reader's word is not taken.
func (p *Proof) account(found origin.Discovery) {
	c := p.begin(Accounted, "")
	p.verdict.Coverage = &Coverage{}
	read := map[string]map[manifest.ID][]manifest.Object{}
	for _, d := range found.Deployments {
		if read[d.Environment] == nil {
			read[d.Environment] = map[manifest.ID][]manifest.Object{}
		}
		for _, object := range d.Applied {
			read[d.Environment][object.ID()] = append(read[d.Environment][object.ID()], object)
		}
	}
	for _, chart := range p.rendered {
		p.verdict.Coverage.Documents.Proven += chart.objects.Proven
		p.verdict.Coverage.Documents.NotCovered += chart.objects.NotCovered
	}
	for _, in := range found.Inputs {
		a := accounting{
			proof: p, check: c, Input: in, scopes: found.Scopes[in.Environment], read: read[in.Environment],
			matched: map[manifest.ID]bool{},
		}
		a.count(p.verdict.Coverage)
	}
}

// accounting holds one input against what the reader made of it.
type accounting struct {
	check
	origin.Input
	proof  *Proof
	scopes manifest.Scopes
	read   map[manifest.ID][]manifest.Object
	// matched says of each object that was met whether any copy of it is what the reader has.
	matched map[manifest.ID]bool
}

type decodedFile struct {
	name    string
	objects []manifest.Object
	err     error
}

func (a accounting) count(coverage *Coverage) {
	var names []string
	for _, name := range a.Tree.Paths() {
		switch entry, _ := a.Tree.Entry(name); {
		case entry.Mode == filetree.Submodule || !a.Selects(name):
		case a.SetAside(name):
			setAside.addTo(&coverage.Files)
			if file, err := kube.ReadFile(a.Tree, name); err == nil {
				coverage.Documents.SetAside += len(file.Objects)
			}
		case a.Use == origin.Rendered && a.wasRendered():
			proven.addTo(&coverage.Files)
		case a.Use == origin.Rendered:
			notCovered.addTo(&coverage.Files)
		default:
			names = append(names, name)
		}
	}
	files := parallel.Map(names, a.decode)
	for _, file := range files {
		result := setAside
		if file.err != nil && a.Use == origin.Applied {
			a.proof.fail(a.at(finding.Position{File: a.Label + file.name, Line: 1},
				"kubectl's decoder refuses this file, so it cannot have been applied."))
		}
		for _, object := range file.objects {
			f := a.fateOf(object)
			f.addTo(&coverage.Documents)
			result = max(result, f)
		}
		if len(file.objects) == 0 {
			result = proven
		}
		result.addTo(&coverage.Files)
	}
	for _, file := range files {
		for _, object := range file.objects {
			if matched, met := a.matched[object.ID()]; met && !matched {
				a.proof.fail(a.at(finding.Position{File: a.Label + file.name, Line: 1},
					"kubectl's decoder finds %s here, which agent2flux missed or read differently.", object.ID()))
			}
		}
	}
}

func (a accounting) wasRendered() bool {
	return slices.ContainsFunc(a.proof.rendered, func(chart renderedChart) bool {
		return chart.environment == a.Environment && chart.release == a.Release
	})
}

func (a accounting) decode(name string) decodedFile {
	file := decodedFile{name: name}
	var data []byte
	if data, file.err = a.Tree.View(name); file.err == nil {
		file.objects, file.err = kube.DecodeAsKubectl(data)
	}
	for i, object := range file.objects {
		file.objects[i] = a.scopes.Place(object, a.DefaultNamespace)
	}
	return file
}

func (a accounting) fateOf(object manifest.Object) fate {
	id := object.ID()
	copies := a.read[id]
	isOriginsOwn := kube.IsInventory(object) || kube.IsArgoDeployer(object)
	switch {
	case isOriginsOwn && len(copies) == 0:
		return setAside
	case a.Use == origin.Applied:
		same := slices.ContainsFunc(copies, func(other manifest.Object) bool {
			return value.Equal(other.Fields, object.Fields)
		})
		earlier := a.matched[id]
		a.matched[id] = earlier || same
		if earlier || !same {
			return setAside // Of two copies, only one is applied.
		}
	}
	if kube.NeedsDecryption(object) || a.Use == origin.PartlyBuilt {
		return notCovered
	}
	return proven
}
