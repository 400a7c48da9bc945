package show

import (
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/cmd/internal/ops/tokens"
	"github.com/open-memex/open-memex/memex"
)

func Brief(p *Printer, _ session.BriefRequest, brief session.Brief) {
	switch {
	case brief.Text != "":
		p.Line("%s", brief.Text)
	case brief.Omitted > 0:
		p.Notes().Line("no memory fits in so few bytes")
	default:
		p.Notes().Line("the brief is empty")
	}
}

func Captures(p *Printer, _ session.CaptureRequest, preview session.Preview) {
	for _, found := range preview.Captures {
		p.Line("%s %s", bold(found.Type), dim(string(found.Scope)+", rule: "+string(found.Rule)))
		p.Line("  %s", indent(found.Content, "  "))
	}
	if len(preview.Captures) == 0 {
		p.Line("nothing to capture")
	}
}

func Token(p *Printer, _ tokens.CreateRequest, created tokens.Created) {
	if created.File != "" {
		p.Line("wrote the token %s (%s) to %s", created.Name, grant(created.Token), created.File)
		p.Line("It sees %s.", created.Sees())
		return
	}
	p.Line("%s", created.Secret) // alone, so that $(…) captures it
	p.Notes().Line("That is the token %s (%s). It cannot be shown again.\nIt sees %s.", created.Name, grant(created.Token), created.Sees())
}

func Tokens(p *Printer, _ ops.None, listed tokens.Listed) {
	if len(listed.Tokens) == 0 {
		p.Notes().Line("No tokens yet. `open-memex token create NAME` makes one.")
	}
	for _, t := range listed.Tokens {
		p.Line("%-20s %s  %s", bold(t.Name), dim(day(t.CreatedAt)), grant(t))
	}
}

func Revoked(p *Printer, _ tokens.RevokeRequest, revoked tokens.Revoked) {
	p.Line("revoked %s", revoked.Name)
}

// grant says in words what a token allows.
func grant(t tokens.Token) string {
	verb, what := "reads and writes", string(t.Scope)
	if t.ReadOnly {
		verb = "reads"
	}
	if t.Scope == memex.Both {
		what = "project and personal"
	}
	if t.SharedOnly {
		return verb + " the repository's memories"
	}
	return verb + " " + what + " memories in namespace " + t.Namespace
}
