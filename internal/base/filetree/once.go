package filetree

import "sync"

// Once returns what derive makes of a tree, and calls it only the first time for a key.
// Give each use a key type of its own.
func Once[Key comparable, T any](t *Tree, key Key, derive func() (T, error)) (T, error) {
	return remember(&t.derived, key, derive)
}

// Shared is Once for a tree and all its siblings. So the key must stand for all that derive reads, as a digest does.
func Shared[Key comparable, T any](t *Tree, key Key, derive func() (T, error)) (T, error) {
	return remember(t.family, key, derive)
}

func remember[Key comparable, T any](known *sync.Map, key Key, derive func() (T, error)) (T, error) {
	once, isKnown := known.Load(key)
	if !isKnown {
		once, _ = known.LoadOrStore(key, sync.OnceValues(derive))
	}
	return once.(func() (T, error))()
}
