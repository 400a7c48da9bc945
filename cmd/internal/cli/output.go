package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/open-memex/open-memex/cmd/internal/cli/show"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/memex"
)

// The exit statuses.
const (
	exitDone     = 0
	exitUsage    = 1
	exitFailed   = 2
	exitConflict = 3
)

// exitStatus ends a command that has already printed its result.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func statusOf(code memex.Code) int {
	switch code {
	case memex.CodeUsage, memex.CodeInvalid, memex.CodeLimit, memex.CodeNotFound, memex.CodeAmbiguous,
		memex.CodeInvalidProposal, memex.CodeSourceReuse:
		return exitUsage
	case memex.CodeConflict, memex.CodeRevisionConflict:
		return exitConflict
	default:
		return exitFailed
	}
}

// reportFailure prints err, if there is one, and returns the exit status.
func reportFailure(err error, asJSON bool, streams Streams) int {
	if err == nil {
		return exitDone
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	failure := memex.Explain(err)
	if asJSON {
		_ = writeJSON(streams.Out, struct { // there is nowhere left to report a failed write
			Error *memex.Error `json:"error"`
		}{failure})
	} else {
		show.New(streams.Err).Failure(failure)
	}
	return statusOf(failure.Code)
}

// print shows a result: as JSON with --json, and otherwise through render.
func (c *call) print(result any, render func(*show.Printer)) error {
	if !c.flags.Bool("json") {
		return show.Result(c.streams.Out, c.streams.Err, render)
	}
	object, err := ops.WithWarnings(result, c.warnings())
	if err != nil {
		return err
	}
	return writeJSON(c.streams.Out, object)
}

// notes prints to standard error, for what is not the result.
func (c *call) notes() *show.Printer { return show.New(c.streams.Err) }

func (c *call) warnings() []memex.Problem {
	if c.ws == nil {
		return nil
	}
	return c.ws.Warnings()
}

func (c *call) printWarnings() {
	warnings := c.warnings()[c.warned:]
	c.notes().Warnings(warnings)
	c.warned += len(warnings)
}

func writeJSON(out io.Writer, value any) error {
	data, err := ops.Marshal(value)
	if err != nil {
		return err
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, data, "", "  "); err != nil {
		return err
	}
	// encoding/json leaves these raw, and a terminal would obey them.
	escaped := show.ReplaceControls(indented.String(), func(r rune) string { return fmt.Sprintf(`\u%04x`, r) })
	_, err = io.WriteString(out, escaped+"\n")
	return err
}
