package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/term"

	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/ops/stale"
	"github.com/open-memex/open-memex/cmd/internal/ops/triage"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/memex"
)

// The keys that every item takes, beside the first letter of each decision.
const (
	keyEdit = 'e'
	keyNext = 'n'
	keyQuit = 'q'

	keyInterrupt = 3 // Ctrl-C
	keyEnd       = 4 // Ctrl-D
)

var errInterrupted = errors.New("interrupted")

func (c *call) review() (outcome triage.Outcome, err error) {
	if !c.interactive() {
		return triage.Op.Run(c.ctx, c.ws, triage.Request{})
	}
	items, err := triage.Queue(c.ctx, c.ws)
	for i := 0; i < len(items) && err == nil; i++ {
		var key byte
		if key, err = c.reviewItem(items[i], fmt.Sprintf("%d of %d", i+1, len(items))); key == keyQuit {
			break
		}
		if err == nil && key != keyNext {
			outcome.Decided++
		}
	}
	ready, readyErr := triage.Ready(c.ctx, c.ws)
	outcome.Chosen = len(ready)
	if err = cmp.Or(err, readyErr); err == nil && len(ready) > 0 {
		err = c.finishReview(ready, &outcome)
	}
	if errors.Is(err, errInterrupted) {
		return outcome, nil
	}
	return outcome, err
}

// reviewItem shows an item again after an edit or a refusal, and returns the key that ended it.
func (c *call) reviewItem(it triage.Item, position string) (byte, error) {
	for {
		var open bool
		if it, open = it.Current(c.ws); !open {
			return keyNext, nil
		}
		c.showItem(it, position)
		choices := textutil.Strings(it.Decisions())
		key, err := c.choose(append(choices, "edit", "next", "quit")...)
		if err != nil || key == keyNext || key == keyQuit {
			return key, err
		}
		if key == keyEdit {
			_, err = c.editInEditor(memories.EditRequest{ID: string(it.Memory.ID)})
			err = cmp.Or(err, triage.Edited(c.ctx, c.ws, it.Memory))
		} else {
			i := slices.IndexFunc(choices, func(choice string) bool { return choice[0] == key })
			if err = triage.Decide(c.ctx, c.ws, it, it.Decisions()[i]); err == nil {
				return key, nil
			}
		}
		if err != nil {
			c.notes().Failure(memex.Explain(err))
		}
	}
}

func (c *call) showItem(it triage.Item, position string) {
	c.notes().Item(it, position)
	if it.Kind != triage.Doubt {
		return
	}
	if diff, err := stale.Diff(c.ctx, c.ws, stale.DiffRequest{ID: string(it.Memory.ID)}); err == nil {
		c.notes().Comparisons(diff)
	}
}

func (c *call) finishReview(ready []string, outcome *triage.Outcome) error {
	c.notes().Line("\n%s to share.", textutil.Plural(len(ready), "memory", "memories"))
	key, err := c.choose("pull request", "commit here", "later")
	if err != nil || key == 'l' {
		return err
	}
	defer c.stopOnSignal()()
	submitted, err := triage.Finish(c.ctx, c.ws, ready, key == 'p')
	if err == nil {
		outcome.Chosen, outcome.Submitted = 0, &submitted
	}
	return err
}

// choose waits for the first letter of a choice. The terminal is raw only meanwhile.
func (c *call) choose(choices ...string) (byte, error) {
	terminal := int(c.streams.In.(*os.File).Fd())
	before, err := term.MakeRaw(terminal)
	if err != nil {
		return 0, err
	}
	c.notes().Choices(choices)
	chosen, err := readChoice(c.streams.In, choices)
	err = errors.Join(err, term.Restore(terminal, before))
	c.notes().Line("%s", chosen)
	if err != nil {
		return 0, err
	}
	return chosen[0], nil
}

func readChoice(in io.Reader, choices []string) (string, error) {
	key := make([]byte, 1)
	for {
		if _, err := in.Read(key); err != nil || key[0] == keyInterrupt || key[0] == keyEnd {
			return "", errInterrupted
		}
		if i := slices.IndexFunc(choices, func(choice string) bool { return choice[0] == key[0] }); i >= 0 {
			return choices[i], nil
		}
	}
}
