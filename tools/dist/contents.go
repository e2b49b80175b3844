package main

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"

	"gitlab.com/agent2flux/agent2flux/internal/cli"
)

// file is one member of an archive.
type file struct {
	name string
	mode fs.FileMode
	data []byte
}

// sharedFiles returns what every archive holds beside the binary: completions, the README and the pages that it links to.
func sharedFiles(module fs.FS) ([]file, error) {
	var files []file
	for _, shell := range []struct{ name, script string }{
		{"bash", program + ".bash"}, {"zsh", "_" + program}, {"fish", program + ".fish"}, {"powershell", program + ".ps1"},
	} {
		var script bytes.Buffer
		if cli.Run(context.Background(), []string{"completion", shell.name},
			cli.System{Stdout: &script, Stderr: os.Stderr, Getenv: os.Getenv}) != 0 {
			return nil, fmt.Errorf("cannot generate the completion for %s", shell.name)
		}
		files = append(files, file{"completions/" + shell.script, 0o644, script.Bytes()})
	}
	for _, top := range []string{"README.md", "docs"} {
		err := fs.WalkDir(module, top, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(module, name)
			files = append(files, file{name, 0o644, data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
