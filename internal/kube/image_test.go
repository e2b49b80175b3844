package kube_test

import (
	"testing"

	"gitlab.com/agent2flux/agent2flux/internal/kube"
)

func TestParseImage(t *testing.T) {
	t.Parallel()
	for reference, want := range map[string]kube.Image{
		"web":                          {Name: "web"},
		"example.com:5000/web":         {Name: "example.com:5000/web"},
		"example.com:5000/web:1@sha:2": {Name: "example.com:5000/web", Tag: "1", Digest: "sha:2"},
	} {
		if got := kube.ParseImage(reference); got != want {
			t.Errorf("%s is %+v", reference, got)
		}
	}
}
