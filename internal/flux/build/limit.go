package build

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"gitlab.com/agent2flux/agent2flux/internal/base/budget"
)

// A build can multiply a few small files. What can be counted is refused early, and withinBudget catches the rest.
const (
	// mostInObject is above what the API server takes for an object.
	mostInObject = 8 << 20
	mostRepeated = 32 << 20
)

// repeat counts text that the build takes once more: a file that it has read before, or a variable's value.
func (b *buildFS) repeat(size int) *Error {
	b.repeated += size
	if b.repeated > mostRepeated {
		return b.multiplies(fmt.Sprintf("it repeats more than %d MiB of files and variables", mostRepeated>>20))
	}
	return nil
}

// copiedTooMuch goes by the text, as kustomize drops the type of an error in an included folder.
func copiedTooMuch(err error) bool {
	return err != nil && strings.Contains(err.Error(), "the accumulated size increase of copy")
}

func withinBudget[T any](files *buildFS, work func(context.Context) (T, error)) (T, error) {
	// Plain manifests take up to 80 times their size.
	const always, perByte = 512 << 20, 100
	result, err := budget.Run(context.Background(), func() uint64 { return always + perByte*files.size.Load() }, work)
	if errors.Is(err, budget.ErrMemory) {
		err = files.multiplies(err.Error())
	}
	return result, err
}

func (b *buildFS) multiplies(how string) *Error {
	return &Error{
		Reason: fmt.Sprintf("the build of %s multiplies its files: %s", path.Dir(b.kustomization), how), kind: ErrLimit,
	}
}
