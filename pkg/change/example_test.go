package change_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"gitlab.com/agent2flux/agent2flux/pkg/change"
)

func ExampleSet() {
	base := fstest.MapFS{"old/web.yaml": {Data: []byte("kind: Service\n")}}
	var set change.Set
	set.Derive("old/web.yaml", "new/web.yaml", []byte("kind: Service\n"))
	set.Delete("old/web.yaml")
	changes, err := set.Diff(base)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(changes[0].Action, changes[0].From, changes[0].Path)
	// Output: move old/web.yaml new/web.yaml
}
