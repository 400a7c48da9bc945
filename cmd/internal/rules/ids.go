package rules

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/memex"
)

// minShortID is the shortest prefix or suffix that may stand for an id.
const minShortID = 6

// ShortID returns the end of a generated id, which is random, and any other id whole.
func ShortID(id memex.ID) string {
	const generated, kept = 26, 8
	if len(id) != generated || strings.Trim(string(id), "0123456789ABCDEFGHJKMNPQRSTVWXYZ") != "" {
		return string(id)
	}
	return string(id[generated-kept:])
}

// ShortestEnd is ShortID as short as it can be among ids.
func ShortestEnd(id memex.ID, ids []memex.ID) string {
	for n := minShortID; n < len(id) && ShortID(id) != string(id); n++ {
		end := string(id[len(id)-n:])
		if !slices.ContainsFunc(ids, func(other memex.ID) bool { return other != id && abbreviates(end, string(other)) }) {
			return end
		}
	}
	return string(id)
}

// CompleteID returns the one of ids that ref names, whole or shortened. A
// shortened id may be in any letter case, as a ULID may.
func CompleteID(ref string, ids []memex.ID) (memex.ID, error) {
	short, err := memex.ParseID(strings.TrimSpace(ref))
	if err != nil || slices.Contains(ids, short) {
		return short, err
	}
	var matches []memex.ID
	for _, id := range ids {
		if abbreviates(string(short), string(id)) {
			matches = append(matches, id)
		}
	}
	slices.Sort(matches)
	matches = slices.Compact(matches)
	switch len(matches) {
	case 0:
		return "", NoSuchID(short)
	case 1:
		return matches[0], nil
	}
	return "", memex.Errorf(memex.CodeAmbiguous, "%s fits %d memories", short, len(matches)).
		WithHint("give more of the id, such as %s or %s", matches[0], matches[1])
}

func abbreviates(short, id string) bool {
	n := len(short)
	return minShortID <= n && n <= len(id) && (strings.EqualFold(id[:n], short) || strings.EqualFold(id[len(id)-n:], short))
}

// NoSuchID is the error for an id that names nothing.
func NoSuchID(id memex.ID) error {
	return memex.Errorf(memex.CodeNotFound, "no memory has the id %s", id).
		WithHint("`open-memex list --scope both --include all` shows the ids; a short id needs %d characters or more", minShortID)
}

// IDOf returns the id of a memory's file, given by name or by path.
func IDOf(file string) (memex.ID, bool) {
	stem, _ := memex.Stem(filepath.Base(file))
	id, err := memex.ParseID(stem)
	return id, err == nil
}

// IDs returns the ids of memories.
func IDs(memories []memex.Memory) []memex.ID {
	ids := make([]memex.ID, len(memories))
	for i, m := range memories {
		ids[i] = m.ID
	}
	return ids
}
