package git

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// Config is Git's settings in the order that Git reads them. go-git's own
// reader knows neither includes nor the environment.
type Config []setting

// A setting's key is spelt as by `git config --list`.
type setting struct{ key, value string }

// Get returns the last value of a key, such as "user.name".
func (c Config) Get(key string) string {
	for _, s := range slices.Backward(c) {
		if s.key == key {
			return s.value
		}
	}
	return ""
}

func (c Config) isTrue(key string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(c.Get(key)))
}

// home returns the user's home folder, or "".
func home(getenv func(string) string) string {
	return cmp.Or(getenv("HOME"), getenv("USERPROFILE"))
}

func expandHome(name, home string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok && home != "" {
		return filepath.ToSlash(home) + "/" + rest
	}
	return name
}

// all returns the values of a key that may be repeated. An empty one clears those before it.
func (c Config) all(key string) []string {
	var values []string
	for _, s := range c {
		if s.key == key && s.value == "" {
			values = nil
		} else if s.key == key {
			values = append(values, s.value)
		}
	}
	return values
}

// within returns the settings of one name in all subsections of a section, with the subsection as their key.
func (c Config) within(section, name string) Config {
	var found Config
	for _, s := range c {
		rest, inSection := strings.CutPrefix(s.key, section+".")
		if subsection, named := strings.CutSuffix(rest, "."+name); inSection && named {
			found = append(found, setting{subsection, s.value})
		}
	}
	return found
}

// RemoteName returns the remote that stands for the project: origin, or the only one.
func (c Config) RemoteName() string {
	remotes := c.within("remote", "url")
	if len(remotes) > 0 && !slices.ContainsFunc(remotes, func(s setting) bool { return s.key != remotes[0].key }) {
		return remotes[0].key
	}
	return "origin"
}

// Origin returns that remote's URL after insteadOf, or "". Further URLs are mirrors.
// A push URL counts only where pushes do not reach the first URL, and it is no dummy such as "no_push".
func (c Config) Origin() string {
	urls := c.all("remote." + c.RemoteName() + ".url")
	pushURLs := c.all("remote." + c.RemoteName() + ".pushurl")
	first := c.rewritten(cmp.Or(urls...))
	for i, url := range pushURLs {
		pushURLs[i] = c.rewritten(url)
	}
	if _, err := ParseAddress(cmp.Or(pushURLs...)); err != nil || slices.Contains(pushURLs, first) {
		return first
	}
	return pushURLs[0]
}

func (c Config) rewritten(url string) string {
	rewritten, longest := url, 0
	for _, s := range c.within("url", "insteadof") {
		if rest, matches := strings.CutPrefix(url, s.value); matches && len(s.value) > longest {
			rewritten, longest = s.key+rest, len(s.value)
		}
	}
	return rewritten
}

// CAFile returns http.sslCAInfo for a server, or "".
func (c Config) CAFile(url string) string {
	file := c.Get("http.sslcainfo")
	for _, s := range c.within("http", "sslcainfo") {
		if strings.HasPrefix(url+"/", strings.TrimSuffix(s.key, "/")+"/") {
			file = s.value
		}
	}
	return file
}
