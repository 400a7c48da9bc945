package session

import (
	"context"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/recall"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/cmd/internal/toolcall"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/anchor"
)

// The most memories that one event gives.
const (
	mostAtPrompt = 5
	mostAtTool   = 3
)

// recall returns the memories that a prompt calls for, with all that came before it.
func (c conversation) recall(ctx context.Context, prompt string) (text string, err error) {
	if !c.ws.Settings.Recall {
		return "", c.follow(ctx, func(*turn) {}) // the trail still says when the conversation began
	}
	table, err := c.ws.Table()
	if err != nil {
		return "", err
	}
	answers, err := c.answers(prompt)
	if err != nil {
		return "", err
	}
	mentions := c.tree().Mentions(prompt)
	err = c.follow(ctx, func(t *turn) {
		if t.agent.Task.Hear(prompt) {
			t.agent.Spent, t.agent.Evidence, t.agent.AtWork = 0, nil, false
		}
		o := t.observe(table, mentions, func(o *recall.Observer) {
			o.Prompt(prompt)
			for _, a := range answers {
				o.Note(a.id, recall.Answers, a.share)
			}
		})
		d := delivery{turn: t, at: string(Prompt), heading: "These may bear on the prompt:\n"}
		d.addDue(o, mostAtPrompt)
		text = d.text()
	})
	return text, err
}

// afterTool returns what a tool call calls for. Most get nothing.
func (c conversation) afterTool(ctx context.Context) (text string, err error) {
	steps := c.steps()
	if len(steps) == 0 {
		return "", nil
	}
	var table recall.Table
	if c.ws.Settings.Recall {
		if table, err = c.ws.LastTable(); err != nil {
			return "", err
		}
	}
	err = c.follow(ctx, func(t *turn) {
		d := delivery{turn: t, at: string(steps[0].Action)}
		for _, step := range steps {
			if step.Action == toolcall.Edit && c.ws.Settings.Capture {
				t.trail.NoteEdit(step.Path)
			}
		}
		o := t.observe(table, steps, func(*recall.Observer) {})
		d.addBreaches(table.Guarded(), steps)
		d.addChanged(o.Changed)
		d.addDue(o, mostAtTool)
		text = d.text()
	})
	return text, err
}

func (c conversation) tree() toolcall.Tree {
	return toolcall.Tree{Root: c.ws.Project.Root, Dir: c.ws.Dir}
}

func (c conversation) steps() (steps []toolcall.Step) {
	steps = c.tree().StepsOfAll(c.event.Calls)
	if c.ws.Access.Guest { // who could otherwise probe files that are not committed
		for i := range steps {
			steps[i].Code = ""
		}
	}
	return slices.DeleteFunc(steps, func(s toolcall.Step) bool { return s.Path != "" && c.ws.IsMemoryFile(s.Path) })
}

// observe adds steps, and what more finds, to the agent's evidence.
func (t *turn) observe(table recall.Table, steps []toolcall.Step, more func(*recall.Observer)) *recall.Observer {
	o := &recall.Observer{
		Table: table, Evidence: recall.ParseEvidence(t.agent.Evidence), AtWork: t.agent.AtWork,
		Locate: func(a memex.Anchor) anchor.Finding { return t.ws.Code().Check(a) },
	}
	for _, step := range steps {
		o.Step(step)
	}
	more(o)
	t.agent.Evidence, t.agent.AtWork = o.Evidence.Bytes(), o.AtWork
	return o
}

type answer struct {
	id    memex.ID
	share float64
}

// answers searches for a few sentences of a prompt, which also finds synonyms.
func (c conversation) answers(prompt string) (found []answer, err error) {
	const enough, whole = 1.5, 0.95
	grades := map[index.Confidence]float64{index.High: 1, index.Medium: 0.6, index.Low: 0.3}
	snapshot, err := c.ws.Snapshot(memex.Both)
	if err != nil {
		return nil, err
	}
	var analyzer index.Analyzer
	for _, sentence := range sentencesOf(prompt) {
		// A grade says how much of a query a memory covers, and all of "run it again" is one word.
		substance := 0.0
		for term := range analyzer.Terms(sentence) {
			substance += term.Rarity()
		}
		query := view.Query(c.ws, sentence)
		query.Filter = func(e index.Entry) bool { return !e.IsDigest() }
		result, err := snapshot.Search(query)
		if err != nil {
			return nil, err
		}
		for _, hit := range result.Hits {
			grade := grades[hit.Confidence]
			// Several whole answers hold each other's grade down, yet the agent needs them all.
			if hit.Confidence == index.Medium && hit.Covered >= whole {
				grade = 1
			}
			if grade > 0 {
				found = append(found, answer{hit.ID, grade * min(1, substance/enough)})
			}
		}
	}
	return found, nil
}

// sentencesOf returns the first few and the last, where people say what they want.
func sentencesOf(prompt string) []string {
	const most, maxBytes = 4, 500
	ends := strings.NewReplacer(". ", "\n", "? ", "?\n", "! ", "\n", "; ", "\n", "。", "\n", "？", "？\n", "！", "\n")
	var sentences []string
	for line := range strings.SplitSeq(ends.Replace(prompt), "\n") {
		if line, _ = textutil.Clip(strings.TrimSpace(line), maxBytes); line != "" {
			sentences = append(sentences, line)
		}
	}
	if len(sentences) <= most {
		return sentences
	}
	return slices.Delete(sentences, most-1, len(sentences)-1)
}
