package lab

import (
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// RESTConfig returns the admin's connection, for a test that brings a client of its own.
func (l *Lab) RESTConfig() *rest.Config {
	l.t.Helper()
	config, err := clientcmd.BuildConfigFromFlags("", l.Kubeconfig)
	l.must(err)
	return unthrottled(config)
}
