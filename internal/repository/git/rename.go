package git

import (
	"bytes"
	"slices"
)

// renamePercent is the similarity from which a rename is taken to be possible. Git asks for 50.
// The rest is a margin for the edits that land before a merge, and for the collisions of Git's hashes.
const renamePercent = 40

// RenameCandidates are files that Git may take for the new version of a removed file. The zero value is empty.
//
// Git cuts files into spans, which end with a line or after 64 bytes. The similarity of two files is
// the size of the spans that both have, in any order, as a part of the larger file.
type RenameCandidates struct {
	names []string
	sizes []int
	// holders lists the candidates that have each span.
	holders map[string][]spanHolder
}

type spanHolder struct{ candidate, bytes int }

// Add makes a file a candidate.
func (c *RenameCandidates) Add(name string, data []byte) {
	if c.holders == nil {
		c.holders = map[string][]spanHolder{}
	}
	for span, size := range spans(data) {
		c.holders[span] = append(c.holders[span], spanHolder{len(c.names), size})
	}
	c.names = append(c.names, name)
	c.sizes = append(c.sizes, len(data))
}

// For returns the names of the candidates that are similar enough to a file for a rename, in either direction.
func (c *RenameCandidates) For(data []byte) []string {
	shared := make([]int, len(c.names))
	for span, size := range spans(data) {
		for _, holder := range c.holders[span] {
			shared[holder.candidate] += min(size, holder.bytes)
		}
	}
	var names []string
	for i, name := range c.names {
		if shared[i]*100 >= renamePercent*max(len(data), c.sizes[i]) {
			names = append(names, name)
		}
	}
	return names
}

// spans returns how many of a file's bytes are in each of its distinct spans.
func spans(data []byte) map[string]int {
	const longest = 64
	sizes := map[string]int{}
	for line := range bytes.Lines(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))) {
		for span := range slices.Chunk(line, longest) {
			sizes[string(span)] += len(span)
		}
	}
	return sizes
}
