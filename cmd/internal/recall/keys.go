package recall

import (
	"iter"
	"strings"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// Key is a hash that stands for a word, a path or a memory, so that neither a
// table nor a conversation's evidence holds anybody's words.
type Key uint64

// kind says what a key was made from.
type kind uint8

const (
	word kind = iota
	tag
	// pair is two words of a phrase, in either order.
	pair
	identifier
	// anchoredFile is a path, anchoredName its last part, and anchoredFolder the rest.
	anchoredFile
	anchoredName
	anchoredFolder
	// namedPath is a path, or the end of one, in a memory's text.
	namedPath
	// scope is a whole list of globs, and scopeRoot the folder below which one of them matches.
	scope
	scopeRoot
	memory
	// guarded leads to every memory that has a guard.
	guarded
)

// key is FNV-1a, which unlike hash/fnv takes a string without copying it.
func (k kind) key(text string) Key {
	const offset, prime = 14695981039346656037, 1099511628211
	hash := (offset ^ Key(k)) * prime
	for i := range len(text) {
		hash = (hash ^ Key(text[i])) * prime
	}
	return hash
}

// KeyOf stands for a memory.
func KeyOf(id memex.ID) Key { return memory.key(string(id)) }

func scopeKey(globs []string) Key { return scope.key(strings.Join(globs, "\n")) }

// pairs returns a key for each two words that stand at most reach apart.
func pairs(terms []index.Term, reach int) (keys []Key) {
	var before []Key
	for _, term := range terms {
		if term.Compound {
			continue
		}
		key := pair.key(term.Text)
		for _, other := range before[max(0, len(before)-reach):] {
			keys = append(keys, key+other)
		}
		before = append(before, key)
	}
	return keys
}

// identifiers yields the names in text that no prose has: retry_job, retryJob, HTTPClient.
// It is much quicker than an Analyzer, and so can take a whole file.
func identifiers(text string) iter.Seq[string] {
	const shortest = 4
	upper := func(c byte) bool { return 'A' <= c && c <= 'Z' }
	lower := func(c byte) bool { return 'a' <= c && c <= 'z' }
	inName := func(c byte) bool { return lower(c) || upper(c) || c == '_' || '0' <= c && c <= '9' }
	return func(yield func(string) bool) {
		for start := 0; start < len(text); start++ {
			end, joined := start, false
			for ; end < len(text) && inName(text[end]); end++ {
				if end == start {
					continue
				}
				c, previous := text[end], text[end-1]
				hump := upper(c) && (lower(previous) || upper(previous) && end+2 < len(text) && lower(text[end+1]) && lower(text[end+2]))
				joined = joined || hump || previous == '_' && c != '_' && end > start+2
			}
			if joined && end-start >= shortest && !yield(text[start:end]) {
				return
			}
			start = end
		}
	}
}
