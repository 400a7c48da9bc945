package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/open-memex/open-memex/cmd/internal/fakegithub"
	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

// manualReader types the commands of one page into one shell.
type manualReader struct {
	t      *testing.T
	user   sandbox.Shell
	shell  *interp.Runner
	output strings.Builder
	// ids are pairs of an id in the page and the one that was printed in its stead.
	ids []string
}

// inExampleProject gives user the clone in which the README and the guides start.
func inExampleProject(t *testing.T, user sandbox.Shell) sandbox.Shell {
	t.Helper()
	hub, err := fakegithub.Start(filepath.Join(user.Root, "github"), user.Env)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(hub.Close)
	user.Git("clone", "-q", hub.Remote(fakegithub.Owner), ".")
	user.Write("CLAUDE.md", "- Deploys go out on Tuesdays, never on Fridays.\n")
	user.Write("pay/retry.go", "package pay\n\nfunc retry(attempt int) int {\n\treturn 1 << attempt\n}\n")
	user.Git("add", ".")
	user.Git("commit", "-qm", "Retry payments")
	user.Git("push", "-q")
	return user.With(hub.Env()...)
}

func newManualReader(t *testing.T, user sandbox.Shell) *manualReader {
	t.Helper()
	r := &manualReader{t: t, user: user}
	shell, err := interp.New(
		interp.Dir(user.Dir), interp.Env(expand.ListEnviron(user.Env...)),
		interp.StdIO(nil, &r.output, &r.output), interp.ExecHandlers(onlyOursAndGit),
	)
	if err != nil {
		t.Fatal(err)
	}
	r.shell = shell
	return r
}

// onlyOursAndGit keeps a page from needing another program, or the network.
func onlyOursAndGit(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, args []string) error {
		if args[0] != "open-memex" && args[0] != "git" {
			return fmt.Errorf("%s cannot run here; put <!-- %sREASON --> above the block", args[0], notRun)
		}
		return next(ctx, args)
	}
}

func parseShell(t *testing.T, script string) *syntax.File {
	t.Helper()
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		t.Fatalf("%s: %v", script, err)
	}
	return file
}

// run runs each command of a script, which must succeed, and returns all that they printed.
func (r *manualReader) run(script string) string {
	r.t.Helper()
	script = strings.NewReplacer(r.ids...).Replace(script)
	r.output.Reset()
	for _, command := range parseShell(r.t, script).Stmts {
		if err := r.shell.Run(r.t.Context(), command); err != nil {
			r.t.Fatalf("%s: %v\n%s", script[command.Pos().Offset():command.End().Offset()], err, r.output.String())
		}
	}
	return r.output.String()
}

// writeAsAgent writes the file of a hook's event, sends the event, and returns what the agent is told.
func (r *manualReader) writeAsAgent(event string) string {
	r.t.Helper()
	var file struct{ Path, Text string }
	r.decode(event, &file)
	r.user.Write(file.Path, file.Text)
	var reply struct{ Context string }
	r.decode(r.user.Input(event).Run("hook", "opencode"), &reply)
	return reply.Context
}

func (r *manualReader) decode(text string, value any) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(text), value); err != nil {
		r.t.Fatalf("%s: %v", text, err)
	}
}

// compare holds printed output to what the page shows, and learns the real ids from it.
func (r *manualReader) compare(command, shown, printed string) {
	r.t.Helper()
	pattern, shownIDs := shownAsPattern(shown)
	match := pattern.FindStringSubmatch(strings.TrimSpace(printed))
	if match == nil {
		r.t.Fatalf("%s\nthe page shows:\n%s\nbut it printed:\n%s", command, shown, printed)
	}
	for i, id := range shownIDs {
		r.ids = append(r.ids, id, match[i+1], shortID(id), shortID(match[i+1]))
	}
}

// shownAsPattern lets ids and dates differ, and … stand for any text. Each id is a group.
func shownAsPattern(shown string) (pattern *regexp.Regexp, ids []string) {
	const id, date = `\b(?:[0-9A-Z]{26}|[0-9A-Z]{8})\b`, `\d{4}-\d\d-\d\d`
	quoted := regexp.QuoteMeta(strings.TrimSpace(shown))
	quoted = strings.NewReplacer("\n…", ".*", "…", ".*").Replace(quoted)
	quoted = regexp.MustCompile(date).ReplaceAllLiteralString(quoted, date)
	quoted = regexp.MustCompile(id).ReplaceAllStringFunc(quoted, func(word string) string {
		if !strings.ContainsAny(word, "0123456789") { // such as REDACTED
			return word
		}
		ids = append(ids, word)
		return "(" + id + ")"
	})
	return regexp.MustCompile(`(?s)^` + quoted + `$`), ids
}
