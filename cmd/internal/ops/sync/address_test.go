package sync

import (
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/gitsync"
)

func TestTheTeamsRemoteIsKnownInAnySpelling(t *testing.T) {
	const team = "https://example.com/acme/shop.git"
	for address, want := range map[string]bool{
		"git@example.com:acme/shop.git":            true,
		"example.com:acme/shop":                    true,
		"ssh://git@Example.com:2222/Acme/shop/":    true,
		"https://ann:secret@example.com/acme/shop": true,
		"git@example.com:ann/shop.git":             false,
		"https://example.org/acme/shop.git":        false,
		"acme/shop.git":                            false,
	} {
		if got := gitsync.SameRepository(rules.AbsoluteRemote(address, t.TempDir(), ""), team); got != want {
			t.Errorf("%s is the team's remote: %v, want %v", address, got, want)
		}
	}
}
