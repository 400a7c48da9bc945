package toolcall

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func treeOf(t testing.TB) Tree {
	t.Helper()
	root := filepath.Join(t.TempDir(), "shop")
	if err := os.MkdirAll(filepath.Join(root, "pay"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(root, "pay", "a.go"), []byte("one\r\ntwo\r\nthree\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return Tree{Root: root, Dir: root}
}

func run(command string) Call { return Call{Action: Run, Command: command} }

// told gives each step that is about a file.
func told(steps []Step) string {
	var lines []string
	for _, s := range steps {
		if s.Action != Run {
			lines = append(lines, fmt.Sprintf("%s %s %d-%d %v", s.Action, s.Path, s.Lines.First, s.Lines.Last, s.Added))
		}
	}
	return strings.Join(lines, "; ")
}

const update = "*** Begin Patch\n*** Update File: pay/a.go\n@@\n one\n-2\n+two\n*** End Patch\n"

func TestWhatACallDid(t *testing.T) {
	t.Parallel()
	tree := treeOf(t)
	for _, c := range []struct {
		call Call
		want string
	}{
		{Call{Action: Read, Path: "a.go", Dir: "pay", Lines: "2-"}, "read pay/a.go 2-3 []"},
		{Call{Action: Read, Path: "../a.go"}, ""},
		{Call{Action: Edit, Path: "pay/a.go", Old: "o", New: "wo"}, "edit pay/a.go 2-2 [{2 two}]"},
		{Call{Action: Edit, Path: "pay/a.go", New: "x", Failed: true}, "mention pay/a.go 0-0 []"},
		{run("cd pay && sed -n 2,3p a.go"), "read pay/a.go 2-3 []"},
		{run(`bash -lc 'head -n 1 "pay/a.go"'`), "read pay/a.go 1-1 []"},
		{run("cat > pay/b.go <<EOF\nnew\nEOF"), "edit pay/b.go 0-0 [{0 new}]"},
		{run("sed -i s/a/b/ pay/a.go"), "edit pay/a.go 0-0 []"},
		{run("go vet > log"), ""},
		{Call{Action: Run, Command: "make", Output: "/ci/src/pay/a.go:3: no", Failed: true}, "mention pay/a.go 3-3 []"},
		{run(update), "edit pay/a.go 1-3 [{2 two}]"},
		{run(strings.ReplaceAll(update, "\n", "\r\n")), "edit pay/a.go 1-3 [{2 two}]"},
		{run("*** Begin Patch\n*** Delete File: pay/c.go\n"), "edit pay/c.go 0-0 []"},
	} {
		if got := told(tree.Steps(c.call)); got != c.want {
			t.Errorf("%+v gives %q, want %q", c.call, got, c.want)
		}
	}
}

func TestOnlySoMuchOfAnEventIsLookedAt(t *testing.T) {
	t.Parallel()
	tree := treeOf(t)
	write := Call{Action: Write, Path: "b.go", New: strings.Repeat("a", maxFileBytes)}
	outside := "*** Begin Patch\n*** Update File: ../b.go\n" + strings.Repeat("@@\n+a\n", maxSteps)
	for name, c := range map[string]struct {
		calls []Call
		want  int
	}{
		"calls":       {slices.Repeat([]Call{{Action: Read, Path: "b.go"}}, 2*MaxCalls), MaxCalls},
		"edited text": {slices.Repeat([]Call{write}, MaxCalls), maxEditBytes/maxFileBytes + 1},
		"files":       {[]Call{run(strings.Repeat("cat pay/a.go;", 2*maxSteps))}, maxSteps},
		"hunks":       {[]Call{run(outside + update)}, 0},
		"brackets":    {[]Call{run(strings.Repeat("(", maxCommandBytes))}, 1},
		"a path":      {[]Call{{Action: Read, Path: strings.Repeat("a/", maxTypedPath) + "pay/a.go", Failed: true}}, 0},
	} {
		if got := len(tree.StepsOfAll(c.calls)); got != c.want {
			t.Errorf("%s: %d steps, want %d", name, got, c.want)
		}
	}
}

func FuzzShell(f *testing.F) {
	f.Add("cd pay; nl a.go | sed -n '2,3p'; head -2 a.go")
	f.Add("sh -c 'echo \"$x\" >> b.go' && tee c.go <<-E\n\tx\nE")
	tree := treeOf(f)
	f.Fuzz(func(t *testing.T, command string) {
		checkSteps(t, tree.Steps(Call{Action: Run, Command: command, Output: command}))
	})
}

func FuzzPatch(f *testing.F) {
	f.Add(update)
	f.Add("*** Add File: b.go\n+x\n*** Move to: c.go\n\n-y")
	tree := treeOf(f)
	f.Fuzz(func(t *testing.T, patch string) {
		checkSteps(t, tree.Steps(run(patchStart+"\n"+patch)))
	})
}

func checkSteps(t *testing.T, steps []Step) {
	t.Helper()
	for _, s := range steps {
		if s.Action != Run && !filepath.IsLocal(s.Path) {
			t.Errorf("%q is not in the tree", s.Path)
		}
		if s.Lines.First < 0 || s.Lines.Last < s.Lines.First {
			t.Errorf("%s has the lines %+v", s.Path, s.Lines)
		}
		for _, line := range s.Added {
			if strings.Contains(line.Text, "\n") || line.Number < s.Lines.First || line.Number > s.Lines.Last {
				t.Errorf("%+v is not one of the lines %+v", line, s.Lines)
			}
		}
	}
}
