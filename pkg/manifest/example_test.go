package manifest_test

import (
	"fmt"
	"log"

	"gitlab.com/agent2flux/agent2flux/pkg/manifest"
)

func ExampleFile_Rewrite() {
	file, err := manifest.Parse("web.yaml", []byte("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: web # Comments stay.\n"))
	if err != nil {
		log.Fatal(err)
	}
	text, _, err := file.Rewrite([]manifest.Object{file.Objects[0].With("shop", "metadata", "namespace")})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(text))
	// Output:
	// apiVersion: v1
	// kind: ConfigMap
	// metadata:
	//   name: web # Comments stay.
	//   namespace: shop
}

func ExampleScopes() {
	var scopes manifest.Scopes
	fmt.Println(scopes.Namespaced(manifest.GroupKind{Group: "rbac.authorization.k8s.io", Kind: "ClusterRole"}))
	// Output: false true
}
