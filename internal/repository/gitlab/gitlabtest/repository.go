package gitlabtest

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
)

func (s *Server) inRepository(handle func(*Project, http.ResponseWriter, *http.Request)) http.HandlerFunc {
	return s.inProject(func(p *Project, w http.ResponseWriter, r *http.Request) {
		if status := p.settings.RepositoryRefusal; status != 0 {
			refuse(w, status, http.StatusText(status))
			return
		}
		handle(p, w, r)
	})
}

func (p *Project) listTree(w http.ResponseWriter, r *http.Request) {
	folder, nodes := cmp.Or(r.URL.Query().Get("path"), "."), []object{}
	err := fs.WalkDir(p.files, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == folder {
			return err
		}
		node := object{"id": objectID(name), "name": entry.Name(), "path": name, "type": "blob"}
		nodes = append(nodes, node)
		if entry.IsDir() {
			node["type"] = "tree"
			if r.URL.Query().Get("recursive") != "true" {
				return fs.SkipDir
			}
		}
		return nil
	})
	if (err != nil || len(nodes) == 0) && !p.server.opts.MissingTreeIsEmpty {
		refuse(w, http.StatusNotFound, "Tree Not Found")
		return
	}
	p.server.answerPage(w, r, nodes)
}

func (p *Project) getBlob(w http.ResponseWriter, r *http.Request) {
	for _, name := range p.files.Paths() {
		if objectID(name) != r.PathValue("blob") {
			continue
		}
		if data, err := p.files.ReadFile(name); err == nil {
			_, _ = w.Write(data)
			return
		}
	}
	refuse(w, http.StatusNotFound, "Blob Not Found")
}

func (p *Project) getFile(w http.ResponseWriter, r *http.Request) {
	data, err := p.files.ReadFile(r.PathValue("file"))
	if err != nil {
		refuse(w, http.StatusNotFound, "File Not Found")
		return
	}
	_, _ = w.Write(data)
}

// objectID stands in for Git's, which a client only passes back.
func objectID(name string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(name))) }
