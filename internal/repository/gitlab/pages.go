package gitlab

import (
	"errors"
	"strconv"

	api "github.com/xanzy/go-gitlab"
	"k8s.io/apimachinery/pkg/util/sets"
)

// everyPage joins the pages of a list. It ignores the totals, which GitLab omits for long lists.
func everyPage[T any](
	isWhole func(*T) bool, get func(page api.RequestOptionFunc) ([]*T, *api.Response, error),
) ([]*T, error) {
	var all []*T
	asked := sets.Set[string]{}
	for link := ""; !asked.Has(link); {
		asked.Insert(link)
		// Only the link's query is used, so it cannot lead the token to another server.
		items, response, err := get(api.WithKeysetPaginationParameters(link))
		if err := list(items, err, isWhole); err != nil {
			return nil, err
		}
		all = append(all, items...)
		switch {
		case response.NextPage > 0:
			link = "?page=" + strconv.Itoa(response.NextPage)
		case response.NextLink != "":
			link = response.NextLink
		default:
			return all, nil
		}
	}
	return nil, errors.New("the pages of the list go round in a circle")
}
