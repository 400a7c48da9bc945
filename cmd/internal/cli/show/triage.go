package show

import (
	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
	"github.com/open-memex/open-memex/cmd/internal/ops/triage"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
)

// Item prints one thing to decide.
func (p *Printer) Item(it triage.Item, position string) {
	p.Line("\n%s %s", dim(position), bold(it.Kind))
	p.Memory(it.Memory)
	if it.Other != nil {
		p.Line("%s", dim("merging archives it, and keeps:"))
		p.Memory(*it.Other)
	}
}

// Choices marks the key of each, which is its first letter.
func (p *Printer) Choices(choices []string) {
	for _, choice := range choices {
		p.Text("[%s]%s  ", cyan(choice[:1]), choice[1:])
	}
	p.Text("> ")
}

func Reviewed(p *Printer, _ triage.Request, outcome triage.Outcome) {
	switch {
	case outcome.Submitted != nil:
		Submitted(p, submit.Request{}, *outcome.Submitted)
	case outcome.Chosen > 0:
		p.Line("%s chosen, and not yet shared; `open-memex review` goes on from here", memoryCount(outcome.Chosen))
	case outcome.Decided > 0:
		p.Line("%s saved, and nothing to share", textutil.Plural(outcome.Decided, "decision", "decisions"))
	default:
		p.Line("nothing was decided, and nothing is chosen to share")
	}
}
