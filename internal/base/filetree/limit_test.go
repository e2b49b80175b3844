package filetree_test

import (
	"errors"
	"strconv"
	"testing"
	"testing/fstest"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
)

func TestTooManyFilesAreRefused(t *testing.T) {
	files, empty := make(fstest.MapFS, filetree.MaxFiles+1), &fstest.MapFile{}
	for i := range filetree.MaxFiles + 1 {
		files[strconv.Itoa(i)] = empty
	}
	if _, err := filetree.Of(files); !errors.Is(err, filetree.ErrTooManyFiles) {
		t.Errorf("got %v", err)
	}
}
