package memories

import (
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// repeat confirms the known memory whose text was saved again as m.
func repeat(tx *store.Tx, known index.Entry, m memex.Memory) error {
	f, err := tx.Read(known)
	if err != nil {
		return err
	}
	if lacking := lackingLabels(f.Memory, m); len(lacking) > 0 {
		tx.Warn("change it with `open-memex edit "+string(f.ID)+"`",
			"%s is unchanged, so it did not get the new %s", f.ID, strings.Join(lacking, ", "))
	}
	return tx.Confirm(f)
}

// lackingLabels names what a repeated text came with and the known memory does not have.
func lackingLabels(known, repeated memex.Memory) (lacking []string) {
	note := func(name string, differs bool) {
		if differs {
			lacking = append(lacking, name)
		}
	}
	note("type", repeated.Type != memex.TypeFact && repeated.Type != known.Type)
	note("tags", !hasAll(known.Tags, repeated.Tags))
	note("aliases", !hasAll(known.Aliases, repeated.Aliases))
	note("alias and target", repeated.Alias != "" && (repeated.Alias != known.Alias || repeated.Target != known.Target))
	note("anchors", !hasAll(spans(known.Anchors), spans(repeated.Anchors)))
	note("globs", !hasAll(known.AppliesTo, repeated.AppliesTo))
	note("guard", !repeated.Guard.IsZero() && !repeated.Guard.Equal(known.Guard))
	note("expiry", !repeated.ExpiresAt.IsZero() && known.ExpiresAt.IsZero())
	return lacking
}

func spans(anchors []memex.Anchor) (all []string) {
	for _, anchor := range anchors {
		all = append(all, anchor.String())
	}
	return all
}

func hasAll(have, want []string) bool {
	return !slices.ContainsFunc(want, func(item string) bool { return !slices.Contains(have, item) })
}
