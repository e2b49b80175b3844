package layout_test

import (
	"slices"
	"testing"

	"gitlab.com/agent2flux/agent2flux/pkg/layout"
)

func TestNameEnvironments(t *testing.T) {
	agent := func(name string, folders ...string) layout.Deployer {
		return layout.Deployer{Name: name, Folders: folders}
	}
	for name, test := range map[string]struct {
		deployers []layout.Deployer
		want      []string
	}{
		"a folder with an environment word": {[]layout.Deployer{agent("a", "k8s/EU_Prod/apps")}, []string{"eu-prod"}},
		"two environments":                  {[]layout.Deployer{agent("nonprod", "k8s/dev", "k8s/staging")}, []string{"nonprod"}},
		"and the name of one":               {[]layout.Deployer{agent("dev", "k8s/dev", "k8s/staging")}, []string{"dev-staging"}},
		"only whole words count":            {[]layout.Deployer{agent("a", "products/devices")}, []string{"a"}},
		"a folder that both use":            {[]layout.Deployer{agent("a", "test/common", "test/qa"), agent("b", "test/common")}, []string{"qa", "b"}},
		"names never meet by chance":        {[]layout.Deployer{agent("prod", "k8s"), agent("b", "prod")}, []string{"prod-2", "prod"}},
		"a choice wins":                     {[]layout.Deployer{{Name: "a", Folders: []string{"dev"}, Environment: "prod"}, agent("b", "prod")}, []string{"prod", "b"}},
	} {
		if got := layout.NameEnvironments(test.deployers); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
