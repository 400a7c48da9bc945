package e2e

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

var compatAdd = flag.Bool("compat.add", false, "add new names to the lists in testdata/compat")

// promised compares today's names with a list to which names are only ever added.
func promised(t *testing.T, list string, today []string) {
	t.Helper()
	path := sandbox.Testdata("compat", list)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
	for _, name := range listed {
		if !slices.Contains(today, name) {
			t.Errorf("%s: %q is gone, and programs may rely on it", list, name)
		}
	}
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(listed, today))))
	if *compatAdd {
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, name := range all {
		if !slices.Contains(listed, name) {
			t.Errorf("%s: %q is new; if it is here to stay, run with -compat.add", list, name)
		}
	}
}

func TestCompatCommandsAndFlags(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	var names []string
	var visit func(path ...string)
	visit = func(path ...string) {
		command := strings.Join(append([]string{"open-memex"}, path...), " ")
		names = append(names, command)
		section := ""
		for line := range strings.Lines(s.Run(append(path, "--help")...)) {
			entry, _, _ := strings.Cut(strings.TrimSpace(line), "  ")
			switch word, _, _ := strings.Cut(entry, " "); {
			case line[0] != ' ':
				section = cmp.Or(entry, section)
			case section == "OPTIONS:" || strings.HasPrefix(section, "Flags"):
				for _, flag := range regexp.MustCompile(`(?:^|, )(--?[\w-]+)`).FindAllStringSubmatch(entry, -1) {
					names = append(names, command+" "+flag[1])
				}
			case section == "COMMANDS:" || len(path) == 0 && section != "Examples:":
				visit(append(slices.Clone(path), strings.TrimSuffix(word, ","))...)
			}
		}
	}
	visit()
	// These run from git's configuration and from scripts, and the help does not list them.
	visit("audit")
	visit("merge-driver")
	promised(t, "commands.txt", names)
}

func TestCompatToolSchemas(t *testing.T) {
	t.Parallel()
	var names []string
	var visit func(path string, value any)
	visit = func(path string, value any) {
		schema := value.(map[string]any)
		names = append(names, fmt.Sprint(path, " ", schema["type"]))
		choices, _ := schema["enum"].([]any)
		for _, choice := range choices {
			names = append(names, fmt.Sprint(path, " = ", choice))
		}
		if items, ok := schema["items"].(map[string]any); ok {
			visit(path+"[]", items)
		}
		if properties, ok := schema["properties"].(map[string]any); ok {
			required, _ := schema["required"].([]any)
			names = append(names, fmt.Sprint(path, " requires ", required))
			for name, property := range properties {
				visit(path+"."+name, property)
			}
		}
	}
	s := sandbox.NewRepo(t)
	for _, set := range []string{"core", "review", "brain", "facts"} {
		for _, tool := range toolsOf(t, s.MCP("--tools", set)) {
			visit(set+" "+tool.Name, tool.InputSchema)
		}
	}
	promised(t, "tools.txt", names)
}
