package gitlabtest

import (
	"net/http"
	"path"
	"strconv"
	"strings"
)

const (
	defaultPageSize = 20
	largestPageSize = 100
)

// A group exists if a project's path is below it.
func (s *Server) listGroupProjects(w http.ResponseWriter, r *http.Request) {
	group, query := r.PathValue("group"), r.URL.Query()
	exists, listed := false, []object{}
	for _, p := range s.projects {
		below := strings.HasPrefix(p.path(), group+"/")
		exists = exists || below
		own := path.Dir(p.path()) == group || below && query.Get("include_subgroups") == "true"
		if shared := p.settings.SharedWith == group && query.Get("with_shared") != "false"; own || shared {
			listed = append(listed, p.describe())
		}
	}
	if !exists {
		refuse(w, http.StatusNotFound, "Group Not Found")
		return
	}
	s.answerPage(w, r, listed)
}

// answerPage sends no totals, like GitLab for a long list.
func (s *Server) answerPage(w http.ResponseWriter, r *http.Request, all []object) {
	query := r.URL.Query()
	number := func(name string, fallback int) int {
		if n, err := strconv.Atoi(query.Get(name)); err == nil && n > 0 {
			return n
		}
		return fallback
	}
	page, size := number("page", 1), min(number("per_page", defaultPageSize), largestPageSize)
	if page*size < len(all) {
		query.Set("page", strconv.Itoa(page+1))
		w.Header().Set("Link", "<"+s.URL+r.URL.EscapedPath()+"?"+query.Encode()+`>; rel="next"`)
		if !s.opts.LinkPagingOnly {
			w.Header().Set("X-Next-Page", query.Get("page"))
		}
	}
	answer(w, http.StatusOK, all[min((page-1)*size, len(all)):min(page*size, len(all))])
}
