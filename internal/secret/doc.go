// Package secret decides what may be shown or committed. No other package does.
//
// A value from a cluster is taken for a credential unless its field or its form makes it harmless: see Cluster.
// A value from a repository is hidden because it came from a Secret: see Built for objects, and InFile for a diff.
// Another tool's text loses the whole values that it quotes: see InTree, Cluster.Mask and Credentials.
package secret
