package mcpserver

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/reply"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/memex"
)

// What is added to a reply keeps it under 16 KB.
const (
	maxWarnings     = 3
	maxWarningBytes = 400
)

// word returns the reply to a call that worked.
func (s *server) word(t tool, ws *store.Workspace, request, result any) (string, error) {
	if t.Reply == nil {
		data, err := json.Marshal(result) // it escapes angle brackets, so that no value can pose as a fence
		return string(data), err
	}
	text := t.Reply(request, result)
	if !t.Whole {
		text = bounded(text, reply.MaxBytes)
	}
	if t.Effect.AlwaysWrites() {
		text += s.outboxNotice(ws)
	}
	return text + s.warningsText(ws.Warnings()), nil
}

// bounded is the last guard of a reply's size; tools shorten their own more gracefully.
func bounded(text string, limit int) string {
	const notice = "\n(The rest was left out. Ask for less, or use the open-memex command line.)"
	if len(text) <= limit {
		return text
	}
	text, _ = textutil.Clip(text, limit-len(notice)-len(modeltext.Close)-1)
	if strings.Count(text, modeltext.Open) > strings.Count(text, modeltext.Close) {
		text += "\n" + modeltext.Close
	}
	return text + notice
}

func (s *server) failureText(e *memex.Error) string {
	text := fmt.Sprintf("error (%s): %s", e.Code, modeltext.Text(e.Message))
	if e.Revision != "" {
		text += "\ncurrent revision: " + string(e.Revision)
	}
	return text + "\nhint: " + modeltext.Text(inTools(e.Hint, s.tools))
}

func (s *server) warningsText(warnings []memex.Problem) string {
	var b strings.Builder
	for _, w := range warnings[:min(maxWarnings, len(warnings))] {
		line, _ := textutil.Clip(modeltext.Text(w.String()+" ("+inTools(w.Hint, s.tools)+")"), maxWarningBytes)
		b.WriteString("\nwarning: " + line)
	}
	if more := len(warnings) - maxWarnings; more > 0 {
		fmt.Fprintf(&b, "\nwarning: and %d more; `open-memex check` lists them", more)
	}
	return b.String()
}
