package search

import (
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// AskRequest is a question. Its fields mean what those of a SearchRequest do.
type AskRequest struct {
	Query     string `json:"query"`
	Scope     string `json:"scope"`
	Limit     int    `json:"limit"`
	Highlight bool   `json:"highlight"`
	// AtLeast leaves out weaker evidence, without reading its files. The default is index.Low.
	AtLeast index.Confidence       `json:"-"`
	Skip    func(index.Entry) bool `json:"-"`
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
func Ask(ws *store.Workspace, ask AskRequest) (Answer, error) {
	req := SearchRequest{Query: ask.Query, Scope: ask.Scope, Limit: ask.Limit, Highlight: ask.Highlight, Skip: ask.Skip}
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
				m.Confidence, m.Evidence = grade, evidence(m.View)
				answer.Memories = append(answer.Memories, m)
			}
		}
		if grade == ask.AtLeast {
			break
		}
	}
	if answer.Abstained = len(answer.Memories) == 0; !answer.Abstained {
		answer.Confidence = answer.Memories[0].Confidence
	}
	return answer, nil
}

// evidence tags a memory with what a reader should weigh before relying on it.
func evidence(v store.View) []string {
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
	add(v.Stale != "", "stale")
	add(len(v.ContradictedBy) > 0, "contradicted")
	return tags
}
