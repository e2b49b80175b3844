package lab

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"path/filepath"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

// The kubeconfig's contexts, each named after its user. The guest has no rights until a test binds some.
const (
	AdminContext = "admin"
	GuestContext = "guest"
)

func (l *Lab) startControlPlane() {
	l.t.Helper()
	etcd, peer, address := "http://"+l.freeAddress(), "http://"+l.freeAddress(), l.freeAddress()
	host, port, err := net.SplitHostPort(address)
	l.must(err)
	certificate, key, err := cert.GenerateSelfSignedCertKey(host, nil, nil)
	l.must(err)
	accountKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	l.must(err)
	adminToken, guestToken := rand.Text(), rand.Text()
	l.writeKubeconfig("https://"+address, certificate, map[string]string{l.Context: adminToken, GuestContext: guestToken})
	tokens := fmt.Sprintf("%s,%s,1,system:masters\n%s,%s,2\n", adminToken, AdminContext, guestToken, GuestContext)
	accountKeyFile := l.writeFile("account.key", accountKey)

	storage := l.serve("etcd", "--data-dir=etcd", "--unsafe-no-fsync", "--listen-client-urls="+etcd, "--advertise-client-urls="+etcd,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer)
	server := l.serve("kube-apiserver", "--etcd-servers="+etcd, "--bind-address="+host, "--advertise-address="+host, "--secure-port="+port,
		"--tls-cert-file="+l.writeFile("server.crt", certificate), "--tls-private-key-file="+l.writeFile("server.key", key),
		"--token-auth-file="+l.writeFile("tokens.csv", []byte(tokens)), "--authorization-mode=RBAC",
		"--service-account-issuer=https://"+address, "--service-account-key-file="+accountKeyFile,
		"--service-account-signing-key-file="+accountKeyFile,
		"--service-cluster-ip-range=10.96.0.0/16", "--endpoint-reconciler-type=none", "--enable-priority-and-fairness=false",
		"--disable-admission-plugins=ServiceAccount,StorageObjectInUseProtection")
	l.connect()
	l.Eventually(func() error {
		if !storage.running() || !server.running() {
			l.t.Fatal("the control plane did not start")
		}
		if _, err := l.typed.Discovery().RESTClient().Get().AbsPath("/readyz").DoRaw(l.t.Context()); err != nil {
			return fmt.Errorf("the API server is not ready: %w\n%s", err, l.logTail("kube-apiserver"))
		}
		_, err := l.typed.CoreV1().Namespaces().Get(l.t.Context(), metav1.NamespaceDefault, metav1.GetOptions{})
		return err
	})
	l.serve("kube-controller-manager", "--kubeconfig="+l.Kubeconfig, "--leader-elect=false", "--secure-port=0",
		"--kube-api-qps=200", "--kube-api-burst=400",
		"--controllers=deployment,replicaset,statefulset,job,namespace,garbagecollector")
}

func (l *Lab) writeKubeconfig(server string, authority []byte, tokens map[string]string) {
	l.t.Helper()
	config := api.NewConfig()
	config.Clusters[l.Context] = &api.Cluster{Server: server, CertificateAuthorityData: authority}
	for user, token := range tokens {
		config.AuthInfos[user] = &api.AuthInfo{Token: token}
		config.Contexts[user] = &api.Context{Cluster: l.Context, AuthInfo: user}
	}
	config.CurrentContext = l.Context
	l.Kubeconfig = filepath.Join(l.dir, "kubeconfig")
	l.must(clientcmd.WriteToFile(*config, l.Kubeconfig))
}

// learnOf adds another lab's context to the kubeconfig, in one step, since servers may be reading it.
func (l *Lab) learnOf(other *Lab) {
	l.t.Helper()
	own, err := clientcmd.LoadFromFile(l.Kubeconfig)
	l.must(err)
	theirs, err := clientcmd.LoadFromFile(other.Kubeconfig)
	l.must(err)
	name := other.Context
	own.Clusters[name], own.AuthInfos[name], own.Contexts[name] = theirs.Clusters[name], theirs.AuthInfos[name], theirs.Contexts[name]
	l.must(clientcmd.WriteToFile(*own, l.Kubeconfig+".new"))
	l.must(os.Rename(l.Kubeconfig+".new", l.Kubeconfig))
}

func (l *Lab) connect() {
	l.t.Helper()
	config, err := clientcmd.BuildConfigFromFlags("", l.Kubeconfig)
	l.must(err)
	l.typed, err = kubernetes.NewForConfig(unthrottled(config))
	l.must(err)
	l.dynamic, err = dynamic.NewForConfig(config)
	l.must(err)
}

func unthrottled(config *rest.Config) *rest.Config {
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	return config
}

func (l *Lab) writeFile(name string, data []byte) string {
	l.t.Helper()
	file := filepath.Join(l.dir, name)
	l.must(os.WriteFile(file, data, 0o600))
	return file
}
