package git

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// Person is an author or a committer.
type Person struct{ Name, Email string }

// Identity is whom a commit names.
type Identity struct{ Author, Committer Person }

// ParsePerson reads "Name <email>". net/mail would refuse names that Git takes, such as "renovate[bot]".
func ParsePerson(text string) (Person, error) {
	name, rest, _ := strings.Cut(strings.TrimSpace(text), "<")
	email, closed := strings.CutSuffix(rest, ">")
	person := Person{strings.TrimSpace(name), strings.TrimSpace(email)}
	if !closed || !person.valid() {
		return Person{}, fmt.Errorf(`%q is not of the form "Name <email>"`, text)
	}
	return person, nil
}

func (p Person) valid() bool {
	return p.Name != "" && p.Email != "" && !strings.ContainsAny(p.Name+p.Email, "<>\n\x00")
}

// Identity finds the author and the committer as Git does, and then in GitLab
// CI's variables. A given author comes first, and either role stands in for the other.
func (c Config) Identity(author Person, getenv func(string) string) (Identity, error) {
	find := func(role string) Person {
		field := func(name string) string {
			variable := strings.ToUpper(name)
			return strings.TrimSpace(cmp.Or(
				getenv("GIT_"+strings.ToUpper(role)+"_"+variable),
				c.Get(role+"."+name),
				c.Get("user."+name),
				getenv("GITLAB_USER_"+variable),
			))
		}
		if person := (Person{field("name"), field("email")}); person.valid() {
			return person
		}
		return Person{}
	}
	committer := find("committer")
	author = cmp.Or(author, find("author"), committer)
	if !author.valid() {
		return Identity{}, errors.New(
			`the commit needs an author; pass --author "Name <email>", or set user.name and user.email with git config`)
	}
	return Identity{Author: author, Committer: cmp.Or(committer, author)}, nil
}
