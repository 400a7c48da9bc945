package search

import (
	"context"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// AskRequest is a question. Its fields mean what those of a Request do.
type AskRequest struct {
	Query     string   `arg:"QUESTION..." agent:"The question"`
	Scope     string   `choices:"$scopes" default:"both"`
	Limit     int      `help:"show at most <N>" default:"the setting recall_limit" agent:"Default: the user's setting"`
	Files     []string `only:"cli web" help:"favour the memories about <PATH>" flag:"file" repeat:""`
	WordsOnly bool     `only:"cli" help:"do not use the embedding model"`
	Highlight bool     `only:"web"`
}

var AskOp = ops.Op[AskRequest, Answer]{
	Run: Ask, Command: "ask", Tool: "memory_ask", Set: ops.Brain, Route: "POST /ask",
	Summary:  "Find the memories that answer a question, or say that none does",
	About:    "Each memory is graded high, medium or low. Those that only share a word with the question are left out.",
	Examples: []string{`open-memex ask "which database do the tests use?"`},
	ForAgent: "Get the memories that answer a question, graded high, medium or low, or learn that none does.",
}

// Answer is the evidence that the store holds, the best graded first.
type Answer struct {
	// Confidence is the grade of the first memory, or none.
	Confidence index.Confidence `json:"confidence"`
	// Abstained is set, and Memories empty, when the store seems to hold no answer.
	Abstained bool    `json:"abstained"`
	Memories  []Match `json:"memories"`
}

// Ask is Search that grades what it finds, and returns nothing rather than
// memories that only share a word with the question.
func Ask(_ context.Context, ws *store.Workspace, ask AskRequest) (Answer, error) {
	req := Request{Query: ask.Query, Scope: ask.Scope, Limit: ask.Limit, Highlight: ask.Highlight, Files: ask.Files, WordsOnly: ask.WordsOnly}
	result, err := search(ws, req)
	if err != nil {
		return Answer{}, err
	}
	answer := Answer{Confidence: index.None, Memories: []Match{}}
	for _, grade := range []index.Confidence{index.High, index.Medium, index.Low} {
		for _, hit := range result.Hits {
			if hit.Confidence != grade {
				continue
			}
			if m, ok := describe(ws, req, result, hit); ok {
				m.Confidence, m.Evidence = grade, evidence(m.Memory)
				answer.Memories = append(answer.Memories, m)
			}
		}
	}
	answer.Abstained = len(answer.Memories) == 0
	if !answer.Abstained {
		answer.Confidence = answer.Memories[0].Confidence
	}
	return answer, nil
}

// evidence tags a memory with what a reader should weigh before relying on it.
func evidence(v view.Memory) []string {
	tags := []string{string(v.ReviewState), string(v.Origin)}
	if v.Scope == memex.Personal {
		tags[0] = string(memex.Personal)
	}
	add := func(applies bool, tag string) {
		if applies {
			tags = append(tags, tag)
		}
	}
	add(v.Status == memex.Deprecated, "deprecated")
	add(v.ReplacementPending != "", "replacement-pending")
	add(v.Doubt == doubt.High, "stale")
	add(len(v.ContradictedBy) > 0, "contradicted")
	return tags
}
