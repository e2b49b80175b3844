package kube

import (
	"cmp"
	"slices"
	"strings"
)

// IsResource reports whether kubectl takes a word for a kind, as it takes deploy or deployments.apps for Deployment.
func IsResource(kind, word string) bool {
	short := map[string]string{
		"configmap": "cm", "cronjob": "cj", "daemonset": "ds", "deployment": "deploy", "ingress": "ing",
		"namespace": "ns", "service": "svc", "serviceaccount": "sa", "statefulset": "sts",
	}
	kind = strings.ToLower(kind)
	word, _, _ = strings.Cut(strings.ToLower(word), ".")
	return slices.Contains([]string{kind, kind + "s", kind + "es", cmp.Or(short[kind], kind)}, word)
}
