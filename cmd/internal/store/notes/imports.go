package notes

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/store/batch"
	"github.com/open-memex/open-memex/memex"
)

const (
	pagesFile     = "imported.txt"  // an id, then the quoted path of its page
	forgottenFile = "forgotten.txt" // hashes only, so that no forgotten word is kept
)

// Imports are what one import leaves for the next.
type Imports struct{ pages, forgotten table }

// Imports reads them on first use, since no search needs them.
func (n *Notes) Imports() *Imports {
	if n.imports == nil {
		n.imports = &Imports{load(filepath.Join(n.dir, pagesFile)), load(filepath.Join(n.dir, forgottenFile))}
	}
	return n.imports
}

// Page returns the absolute path of the file that a memory came from, or "".
func (i *Imports) Page(id memex.ID) string {
	path, _ := strconv.Unquote(i.pages.rows[id]) // a damaged line names none
	return path
}

// SetPage notes where a memory came from.
func (i *Imports) SetPage(id memex.ID, path string) { i.pages.set(id, strconv.Quote(path)) }

// Forget notes that an imported memory is not wanted. It is known again by its id,
// and by its words after the headings, which may be renamed.
func (i *Imports) Forget(m memex.Memory) {
	i.pages.set(m.ID, "")
	i.forgotten.set(mark(string(m.ID)), "id")
	if tails := tailsOf(m.Content); len(tails) > 0 {
		i.forgotten.set(mark(m.ImportedFrom, tails[min(1, len(tails)-1)]), "words")
	}
}

// Forgotten reports whether m is one that was given to Forget.
func (i *Imports) Forgotten(m memex.Memory) bool {
	if len(i.forgotten.rows) == 0 {
		return false
	}
	has := func(parts ...string) bool { return i.forgotten.rows[mark(parts...)] != "" }
	// Earlier releases recorded no file.
	hasWords := func(tail string) bool { return has(m.ImportedFrom, tail) || has("", tail) }
	return has(string(m.ID)) || slices.ContainsFunc(tailsOf(m.Content), hasWords)
}

// tailsOf returns a text, and what follows each of its first colons, if that is enough to know it by.
func tailsOf(text string) (tails []string) {
	const mostTails, leastBytes = 4, 16
	for text, more := memex.Fold(text), true; more && len(text) >= leastBytes && len(tails) < mostTails; {
		tails = append(tails, text)
		_, text, more = strings.Cut(text, ": ")
	}
	return tails
}

func mark(parts ...string) memex.ID { return memex.ID(memex.ContentHash(strings.Join(parts, "\x00"))) }

func (i *Imports) save(b *batch.Batch) error {
	if i == nil {
		return nil
	}
	return errors.Join(i.pages.save(b), i.forgotten.save(b))
}
