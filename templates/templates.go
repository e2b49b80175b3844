// Package templates embeds the text of everything that agent2flux writes.
package templates

import "embed"

// Files holds a text/template for each kind of generated file.
//
//go:embed *.yaml.tmpl
var Files embed.FS

// Markdown holds the text/templates of a merge request's description, and of check's Markdown.
//
//go:embed *.md.tmpl
var Markdown embed.FS

// Runbooks holds a text/template for each runbook.
//
//go:embed runbooks/*.tmpl
var Runbooks embed.FS

// DeployScript is what a converted job runs in place of kubectl apply and helm upgrade.
//
//go:embed flux-deploy.sh
var DeployScript string
