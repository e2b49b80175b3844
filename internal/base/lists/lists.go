// Package lists has the operations on slices that the standard library lacks. None changes its argument.
package lists

import (
	"cmp"
	"slices"
)

// Filter returns the items that keep accepts.
func Filter[S ~[]T, T any](items S, keep func(T) bool) S {
	return Reject(items, func(item T) bool { return !keep(item) })
}

// Reject returns the items that drop does not accept.
func Reject[S ~[]T, T any](items S, drop func(T) bool) S {
	return slices.DeleteFunc(slices.Clone(items), drop)
}

// Find returns the first item that matches, or the zero value and false.
func Find[T any](items []T, matches func(T) bool) (found T, ok bool) {
	if at := slices.IndexFunc(items, matches); at >= 0 {
		return items[at], true
	}
	return found, false
}

// Every reports whether all the items match. That is so for an empty list.
func Every[T any](items []T, matches func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !matches(item) })
}

// Map converts each item. It returns nil for an empty list.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := slices.Grow([]U(nil), len(items))
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

// FlatMap joins the lists that the items expand to.
func FlatMap[T any, S ~[]U, U any](items []T, expand func(T) S) S {
	return slices.Concat(Map(items, expand)...)
}

// AppendNew appends an item, unless the list has it already.
func AppendNew[S ~[]T, T comparable](items S, item T) S {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}

// SortedSet returns each distinct item once, in order.
func SortedSet[T cmp.Ordered](items []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}
