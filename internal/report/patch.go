package report

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/pkg/change"
)

var needsGitQuoting = regexp.MustCompile(`[^!-~]|["\\]`)

// WritePatch writes the changes for git apply. The patch is exact, so it holds Secret values.
func WritePatch(w io.Writer, changes []change.Change) error {
	// The buffer keeps the first write error for Flush.
	out := bufio.NewWriter(w)
	for _, c := range changes {
		writeFilePatch(out, c)
	}
	return out.Flush()
}

func writeFilePatch(out *bufio.Writer, c change.Change) {
	oldName, newName := gitName("a/"+cmp.Or(c.From, c.Path)), gitName("b/"+c.Path)
	fmt.Fprintf(out, "diff --git %s %s\n", oldName, newName)
	if !contentsChanged(c) {
		fmt.Fprintf(out, "similarity index 100%%\n")
	}
	oldHash, newHash := plumbing.ZeroHash, plumbing.ZeroHash
	if c.Action == change.Add {
		fmt.Fprintf(out, "new file mode %s\n", gitMode(c.Mode))
		oldName = "/dev/null"
	} else {
		oldHash = plumbing.ComputeHash(plumbing.BlobObject, c.Old)
	}
	if c.Action == change.Delete {
		fmt.Fprintf(out, "deleted file mode %s\n", gitMode(c.Mode))
		newName = "/dev/null"
	} else {
		newHash = plumbing.ComputeHash(plumbing.BlobObject, c.New)
	}
	if c.Action == change.Move {
		fmt.Fprintf(out, "rename from %s\nrename to %s\n", gitName(c.From), gitName(c.Path))
	}
	if oldHash != newHash {
		fmt.Fprintf(out, "index %s..%s\n", oldHash, newHash)
	}
	switch {
	case bytes.Equal(c.Old, c.New):
	case isBinary(c.Old) || isBinary(c.New):
		fmt.Fprint(out, "GIT binary patch\n")
		writeLiteral(out, c.New)
		writeLiteral(out, c.Old)
	default:
		fmt.Fprintf(out, "--- %s\n+++ %s\n", oldName, newName)
		writeHunks(out, diffHunks(c.Old, c.New))
	}
}

func writeHunks(out *bufio.Writer, hunks []hunk) {
	for _, h := range hunks {
		fmt.Fprint(out, h.header+"\n")
		for _, line := range h.lines {
			fmt.Fprint(out, string(line.sign)+line.text)
			if !strings.HasSuffix(line.text, "\n") {
				fmt.Fprint(out, "\n"+noNewline+"\n")
			}
		}
	}
}

func gitMode(mode fs.FileMode) string {
	switch {
	case mode&fs.ModeSymlink != 0:
		return "120000"
	case mode&0o100 != 0:
		return "100755"
	default:
		return "100644"
	}
}

// gitName also quotes a name with a space, which Git leaves bare, so that a header is never ambiguous.
func gitName(name string) string {
	if !needsGitQuoting.MatchString(name) {
		return name
	}
	return `"` + needsGitQuoting.ReplaceAllStringFunc(name, func(char string) string {
		if char == " " {
			return char
		}
		return words.EscapeBytes(`\%03o`, char)
	}) + `"`
}

// writeLiteral writes one side of a binary patch: deflated, then in lines of
// base 85 that start with their length. Git's digits differ from encoding/ascii85's.
func writeLiteral(out *bufio.Writer, data []byte) {
	const (
		lengths = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
		digits  = "0123456789" + lengths + "!#$%&()*+-;<=>?@^_`{|}~"
	)
	var deflated bytes.Buffer
	deflater := zlib.NewWriter(&deflated)
	_, _ = deflater.Write(data) // A bytes.Buffer never fails.
	_ = deflater.Close()
	fmt.Fprintf(out, "literal %d\n", len(data))
	for line := range slices.Chunk(deflated.Bytes(), len(lengths)) {
		fmt.Fprintf(out, "%c", lengths[len(line)-1])
		for group := range slices.Chunk(line, 4) {
			var padded [4]byte
			copy(padded[:], group)
			number := binary.BigEndian.Uint32(padded[:])
			for place := uint32(85 * 85 * 85 * 85); place > 0; place /= 85 {
				fmt.Fprintf(out, "%c", digits[number/place%85])
			}
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out)
}
