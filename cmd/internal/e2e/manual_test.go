package e2e

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

// An HTML comment above a block may start with one of these.
const (
	// notRun is followed by the reason why the block cannot run in a test.
	notRun = "not run: "
	// afterHook is followed by the event of a write; the block is what the agent is then told.
	afterHook = "hook: "
)

func TestManualCommandsRunAsShown(t *testing.T) {
	t.Parallel()
	for _, page := range manualPages(t) {
		if len(page.blocks) == 0 {
			continue
		}
		t.Run(page.path, func(t *testing.T) {
			t.Parallel()
			user := sandbox.New(t)
			if page.path != "docs/tutorial.md" { // which makes its own project
				user = inExampleProject(t, user)
			}
			reader := newManualReader(t, user)
			for _, block := range page.blocks {
				reader.follow(block)
			}
		})
	}
}

func (r *manualReader) follow(block codeBlock) {
	r.t.Helper()
	event, isHook := strings.CutPrefix(block.comment, afterHook)
	switch {
	case strings.HasPrefix(block.comment, notRun):
		checkCommandLines(r.t, r.user, block.text)
	case isHook:
		r.compare(event, block.text, r.writeAsAgent(event))
	case block.language == "sh":
		r.run(block.text)
	case block.language == "console":
		for _, step := range strings.Split("\n"+block.text, "\n$ ")[1:] {
			command, shown, _ := strings.Cut(step, "\n")
			r.compare(command, shown, r.run(command))
		}
	case block.language != "text" && block.language != "yaml":
		r.t.Errorf("a block of %q would go unchecked:\n%s", block.language, block.text)
	}
}

func TestManualSentencesNameRealCommandsAndFlags(t *testing.T) {
	t.Parallel()
	user := sandbox.New(t)
	withFlag := regexp.MustCompile(`^[a-z-]+( [a-z]+)? --\w`)
	for _, page := range manualPages(t) {
		if page.path == "docs/reference.md" { // which is generated from them
			continue
		}
		for _, span := range page.spans {
			switch {
			case strings.HasPrefix(span, "open-memex "):
				checkCommandLines(t, user, span)
			case withFlag.MatchString(span) && !strings.HasPrefix(span, "git "):
				checkCommandLines(t, user, "open-memex "+span)
			}
		}
	}
}

// checkCommandLines has open-memex parse each call of it in a script. With --help, it runs none.
func checkCommandLines(t *testing.T, user sandbox.Shell, script string) {
	t.Helper()
	for node := range syntax.Preorder(parseShell(t, script)) {
		call, ok := node.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 || call.Args[0].Lit() != "open-memex" {
			continue
		}
		args, err := expand.Fields(&expand.Config{Env: expand.ListEnviron(user.Env...)}, call.Args[1:]...)
		if err != nil {
			t.Fatal(err)
		}
		if result := user.Try(append([]string{"--help"}, args...)...); result.Status != 0 {
			t.Errorf("open-memex %s\n%s%s", strings.Join(args, " "), result.Stdout, result.Stderr)
		}
	}
}

func TestManualLinksResolve(t *testing.T) {
	t.Parallel()
	for _, page := range append(manualPages(t), readManualPage(t, "CONTRIBUTING.md")) {
		for _, link := range page.links {
			if strings.HasPrefix(link, "https://") {
				continue
			}
			file, anchor, _ := strings.Cut(link, "#")
			target := page.path
			if file != "" {
				target = path.Join(path.Dir(page.path), file)
			}
			if _, err := fs.Stat(projectFiles, target); err != nil {
				t.Errorf("%s: %s: %v", page.path, link, err)
			} else if anchor != "" && !slices.Contains(readManualPage(t, target).anchors, anchor) {
				t.Errorf("%s: %s: no such heading", page.path, link)
			}
		}
	}
}
