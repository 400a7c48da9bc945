package mcpserver

import (
	"context"
	"fmt"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops/search"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

func searchTools() []tool {
	return []tool{{
		name:        "memory_search",
		description: "Find memories by keywords or a question; reviewed ones come first. Search two or three ways before asking the user.",
		params: []param{
			text("query", `Any words, identifiers, dates or "a phrase"`).required(),
			scopeParam(memex.Both), text("type", ""), integer("limit", "Default 8"),
		},
		run: with(searchMemories),
	}}
}

func askTools() []tool {
	return []tool{{
		name:        "memory_ask",
		description: "Get the memories that answer a question, graded high, medium or low, or learn that none does.",
		params:      []param{text("query", "The question").required(), scopeParam(memex.Both), integer("limit", "Default 8")},
		run:         with(askMemories),
	}}
}

func searchMemories(_ context.Context, ws *store.Workspace, req search.SearchRequest) (string, error) {
	found, err := search.Search(ws, req)
	if err != nil {
		return "", err
	}
	if len(found.Memories) == 0 {
		return "No memory matches. Try other words, or memory_list.", nil
	}
	reply, _ := matchesText(found.Memories)
	return reply, nil
}

func askMemories(_ context.Context, ws *store.Workspace, req search.AskRequest) (string, error) {
	answer, err := search.Ask(ws, req)
	if err != nil {
		return "", err
	}
	if answer.Abstained {
		return "confidence: none. Abstained: no memory seems to answer this. Do not guess; try memory_search with other words, or ask the user.", nil
	}
	reply, shown := matchesText(answer.Memories)
	// The best graded come first, so each grade is a range of the list.
	var grades []string
	for i, m := range answer.Memories[:shown] {
		if i == 0 || m.Confidence != answer.Memories[i-1].Confidence {
			grades = append(grades, fmt.Sprintf("%s from item %d", m.Confidence, i+1))
		}
	}
	return fmt.Sprintf("confidence: %s (evidence is %s)\n%s", answer.Confidence, strings.Join(grades, ", "), reply), nil
}

func matchesText(matches []search.Match) (reply string, shown int) {
	reply, shown = numbered(search.Views(matches), 1)
	if left := len(matches) - shown; left > 0 {
		reply += fmt.Sprintf("\n%d more left out; go on with a narrower query, a type or a scope.", left)
	}
	return reply, shown
}
