package mcpserver

import (
	"context"
	"fmt"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops/stats"
	"github.com/open-memex/open-memex/cmd/internal/ops/tidy"
	"github.com/open-memex/open-memex/cmd/internal/store"
)

func upkeepTools() []tool {
	return []tool{{
		name:        "memory_useful",
		description: "Confirm that a memory helped and still holds, so that it does not fade.",
		effect:      writes,
		params:      []param{idParam()},
		run:         with(useful),
	}, {
		name:        "memory_stats",
		description: "Count the memories by place, type and state, and say what waits for a person.",
		run:         with(countMemories),
	}}
}

func useful(ctx context.Context, ws *store.Workspace, req byID) (string, error) {
	confirmed, err := tidy.Useful(ctx, ws, []string{req.ID})
	if err != nil {
		return "", err
	}
	v := confirmed.Memories[0]
	return fmt.Sprintf("Confirmed id=%s; its salience is %.1f.", v.ID, v.Salience), nil
}

func countMemories(_ context.Context, ws *store.Workspace, req stats.Request) (string, error) {
	s, err := stats.Collect(ws, req)
	if err != nil {
		return "", err
	}
	var lines []string
	for _, row := range s.Rows() {
		if row.Text != "" {
			lines = append(lines, row.Name+" — "+row.Text)
		}
	}
	for _, task := range s.Waiting {
		lines = append(lines, fmt.Sprintf("waiting — %s: %d (%s)", task.What, task.Count, task.Command))
	}
	return modeltext.Fence(strings.Join(lines, "\n")), nil
}
