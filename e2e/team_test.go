package e2e

import (
	"fmt"
	"path"
	"regexp"
	"strings"
)

// The steps here are what the team does during an order, with no thought of the migration.

// manifestOf returns the file that holds an environment's manifest now, or "".
func (p *player) manifestOf(env, name string) string {
	found := p.Try("git", "grep", "--files-with-matches", "apiVersion", "--", "*/"+env+"/*/"+name).Stdout
	return strings.TrimSpace(found)
}

func (p *player) bump(c *orderCluster) {
	c.isBumped = true
	p.Edit(p.manifestOf(c.env, "worker.yaml"), "image: worker:", fmt.Sprint("image: worker:", p.edits))
}

func (p *player) addDocs() {
	dir := path.Dir(p.manifestOf("prod", "web.yaml"))
	p.Push("Add docs", files{fmt.Sprintf("%s/docs/page-%d.md", dir, p.edits): "How to restore.\n"})
}

func (p *player) addManifest() {
	dir, name := path.Dir(p.manifestOf("prod", "web.yaml")), fmt.Sprint("added-", p.edits)
	added := files{dir + "/" + name + ".yaml": placed(name, "")}
	if p.merged {
		// The list may be in another folder, and refer back.
		listing := strings.TrimSpace(p.Run("git", "grep", "--files-with-matches", "web.yaml", "--", "*/prod/shop*/kustomization.yaml"))
		entry := regexp.MustCompile(`(.*)web.yaml\n`)
		added[listing] = entry.ReplaceAllString(readText(p.t, p.Checkout+"/"+listing), "${0}${1}"+name+".yaml\n")
	}
	p.Push("Add a manifest", added)
}

// dropClaim waits for the migration. Before it, the old deployer deletes a claim whose file goes.
func (p *player) dropClaim() {
	name := p.manifestOf("prod", "backups.yaml")
	if !p.merged || name == "" {
		return
	}
	if p.hasFlux {
		p.settle()
	}
	listing := "apps/prod/db/kustomization.yaml"
	entry := regexp.MustCompile(`.*backups.yaml\n`)
	p.Run("git", "rm", name)
	p.Push("Drop a claim", files{listing: entry.ReplaceAllString(readText(p.t, p.Checkout+"/"+listing), "")})
}

func (p *player) addByHand() {
	if p.layout == bridgeLayout {
		p.settle()
	}
	name := fmt.Sprint("ADDED", p.edits)
	p.byHand([]string{"set", "env", "deployment/web", name + "=on"}, []string{"rollout", "restart", "deployment/web"},
		[]string{"patch", "secret/login", `--patch={"stringData":{"` + name + `":"only-live"}}`})
	p.values[[2]string{"secret/login", ".data." + name}] = encoded("only-live")
	p.values[[2]string{"deployment/web", firstContainer + `.env[?(@.name=="` + name + `")].value`}] = "on"
}

// changeByHand leaves alone what Flux applies, since undoing such a change is what it is for.
func (p *player) changeByHand() {
	if p.hasFlux && !p.isSuspended {
		p.settle()
	}
	if p.hasFlux && len(strings.Fields(p.Field(root, "kustomizations", ".items[*].metadata.name"))) > 1 {
		return
	}
	password, image := fmt.Sprint("rotated-", p.edits), fmt.Sprint("web:hotfix-", p.edits)
	p.byHand([]string{"set", "image", "deployment/web", "web=" + image},
		[]string{"patch", "secret/login", `--patch={"stringData":{"password":"` + password + `"}}`})
	p.values[[2]string{"secret/login", ".data.password"}] = encoded(password)
	p.values[[2]string{"deployment/web", firstContainer + ".image"}] = image
}
