package gitlabtest

import (
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strconv"
)

// Environment is one of a project's. Its id is one more than its index.
type Environment struct {
	Name      string `json:"name"`
	URL       string `json:"external_url"`
	Agent     int    `json:"cluster_agent_id"`
	Namespace string `json:"kubernetes_namespace"`
	Resource  string `json:"flux_resource_path"`
}

// Environments returns the project's.
func (p *Project) Environments() []Environment {
	p.server.mu.Lock()
	defer p.server.mu.Unlock()
	return slices.Clone(p.environments)
}

// AddEnvironment adds one, as a pipeline would.
func (p *Project) AddEnvironment(environment Environment) {
	p.server.mu.Lock()
	defer p.server.mu.Unlock()
	p.environments = append(p.environments, environment)
}

func (s *Server) routeEnvironments(mux *http.ServeMux) {
	const environments = "/api/v4/projects/{project}/environments"
	ifOn := func(handle func(*Project, http.ResponseWriter, *http.Request)) http.HandlerFunc {
		return s.inProject(func(p *Project, w http.ResponseWriter, r *http.Request) {
			if p.settings.EnvironmentsOff {
				refuse(w, http.StatusForbidden, "Forbidden")
				return
			}
			handle(p, w, r)
		})
	}
	mux.HandleFunc("GET /api/v4/projects/{project}/cluster_agents", s.asMaintainer((*Project).listAgents))
	mux.HandleFunc("GET "+environments, ifOn((*Project).listEnvironments))
	mux.HandleFunc("POST "+environments, ifOn((*Project).saveEnvironment))
	mux.HandleFunc("PUT "+environments+"/{environment}", ifOn((*Project).saveEnvironment))
}

func (p *Project) listAgents(w http.ResponseWriter, r *http.Request) {
	agents := []object{}
	if p.settings.Agent != "" {
		agents = append(agents, object{"id": 1, "name": p.settings.Agent})
	}
	p.server.answerPage(w, r, agents)
}

func (p *Project) listEnvironments(w http.ResponseWriter, r *http.Request) {
	described := []object{}
	for i, environment := range p.environments {
		described = append(described, environment.describe(i+1))
	}
	p.server.answerPage(w, r, described)
}

var environmentName = regexp.MustCompile(`^[\w${}. -]([\w/${}. -]*[\w${}. -])?$`)

// saveEnvironment creates one, or changes only the fields that the request has.
func (p *Project) saveEnvironment(w http.ResponseWriter, r *http.Request) {
	var e Environment
	id, _ := strconv.Atoi(r.PathValue("environment")) // A POST has none.
	if r.Method == http.MethodPut && (id < 1 || id > len(p.environments)) {
		refuse(w, http.StatusNotFound, "Not found")
		return
	} else if id > 0 {
		e = p.environments[id-1]
	}
	err := json.NewDecoder(r.Body).Decode(&e)
	if p.settings.Before175 {
		e.Agent, e.Namespace, e.Resource = 0, "", ""
	}
	invalid := func(field, why string) {
		answer(w, http.StatusBadRequest, object{"message": object{field: []string{why}}})
	}
	switch {
	case err != nil || e.Name == "":
		answer(w, http.StatusBadRequest, object{"error": "name is missing"})
	case e.Agent > 1 || e.Agent == 1 && p.settings.Agent == "":
		refuse(w, http.StatusBadRequest, "Bad request - cluster agent doesn't exist or cannot be associated with this environment")
	case !environmentName.MatchString(e.Name):
		invalid("name", "can contain only letters, digits, '-', '_', '/', '$', '{', '}', '.', and spaces, but it cannot start or end with '/'")
	case id == 0 && slices.ContainsFunc(p.environments, func(other Environment) bool { return other.Name == e.Name }):
		invalid("name", "has already been taken")
	case e.Namespace != "" && e.Agent == 0:
		invalid("kubernetes_namespace", "cannot be set without a cluster agent")
	case e.Resource != "" && e.Namespace == "":
		invalid("flux_resource_path", "cannot be set without a kubernetes namespace")
	case id == 0:
		p.environments = append(p.environments, e)
		answer(w, http.StatusCreated, e.describe(len(p.environments)))
	default:
		p.environments[id-1] = e
		answer(w, http.StatusOK, e.describe(id))
	}
}

func (e Environment) describe(id int) object {
	described := object{"id": id, "name": e.Name, "external_url": e.URL, "state": "available"}
	if e.Agent != 0 {
		described["cluster_agent"] = object{"id": e.Agent}
		described["kubernetes_namespace"], described["flux_resource_path"] = e.Namespace, e.Resource
	}
	return described
}
