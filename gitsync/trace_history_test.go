package gitsync

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/anchor"
)

var (
	replayRepo    = flag.String("anchors.repo", "", "a repository whose history to measure on, in place of a made-up one")
	replayCommits = flag.Int("anchors.commits", 60, "how many of its first commits to replay")
	replayStride  = flag.Int("anchors.stride", 5, "how many commits pass between making an anchor and checking it")
	replayRename  = flag.Bool("anchors.rename", false, "also rename each changed file, without telling git")
)

// TestAnchorsAgainstHistory anchors random lines of the files that are about to
// change, moves on some commits, and compares the verdicts with git's own diff.
func TestAnchorsAgainstHistory(t *testing.T) {
	r := newReplay(t)
	commits := strings.Fields(r.git("rev-list", "--first-parent", "--reverse", "HEAD"))
	commits = commits[:min(len(commits), *replayCommits)]
	for i := 0; i+*replayStride < len(commits); i += *replayStride {
		r.compare(commits[i], commits[i+*replayStride])
	}
	if r.changed < 20 {
		t.Fatal("too little history")
	}
	t.Logf("%d commits. Of %d anchors whose lines git shows unchanged (%d at other lines, %d in a renamed file): %d false alarms",
		len(commits), r.unchanged, r.shifted, r.renamed, r.falseAlarms)
	t.Logf("Of %d whose lines git shows changed: %d not stale, of which %d stand word for word in the new file",
		r.changed, r.misses, r.stillThere)
	// A diff shows a block that was moved past another as changed, which to an anchor it is not.
	if r.falseAlarms*100 > r.unchanged || r.misses > r.stillThere || r.misses*10 > r.changed {
		t.Error("want at most 1% false alarms, and no miss but for a few moved blocks")
	}
}

type replay struct {
	t      *testing.T
	root   string
	random *rand.Rand

	unchanged, shifted, renamed, falseAlarms int
	changed, misses, stillThere              int
}

func newReplay(t *testing.T) *replay {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	r := &replay{t: t, root: t.TempDir(), random: rand.New(rand.NewPCG(1, 2))} //nolint:gosec // seeded on purpose
	if *replayRepo == "" {
		r.makeUpHistory()
		return r
	}
	source, err := filepath.Abs(*replayRepo)
	if err != nil {
		t.Fatal(err)
	}
	r.git("clone", "--quiet", "--shared", "--no-checkout", source, ".")
	return r
}

// makeUpHistory commits random edits and renames, so that the test needs no clone with a past.
func (r *replay) makeUpHistory() {
	line := func() string { return fmt.Sprintf("\tv%d := step%d(ctx)", r.random.IntN(500), r.random.IntN(500)) }
	files := make([][]string, 8)
	r.git("init", "--quiet")
	for commit := range 16 {
		r.git("rm", "-r", "--quiet", "--ignore-unmatch", ".")
		for i, lines := range files {
			for len(lines) < 120 {
				lines = append(lines, line())
			}
			at := r.random.IntN(len(lines) - 2)
			files[i] = slices.Replace(lines, at, at+r.random.IntN(3), []string{line(), line()}[:r.random.IntN(3)]...)
			name := fmt.Sprintf("f%d-%d.go", i, (commit+i)/12)
			if err := os.WriteFile(filepath.Join(r.root, name), []byte(strings.Join(files[i], "\n")+"\n"), 0o600); err != nil {
				r.t.Fatal(err)
			}
		}
		r.git("add", ".")
		r.git("-c", "user.name=Ann", "-c", "user.email=ann@example.com", "commit", "--quiet", "--message=Edit")
	}
}

func (r *replay) git(args ...string) string {
	out, err := Open(r.root).git(r.t.Context(), args...)
	if err != nil {
		r.t.Fatal(err)
	}
	return string(out)
}

func (r *replay) lines(path string) []string {
	data, _ := os.ReadFile(filepath.Join(r.root, path)) // a deleted file has none
	return strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
}

// sample is an anchor with what git says became of its lines.
type sample struct {
	memex.Anchor
	text, newPath string
	changed       bool
}

func (r *replay) compare(old, later string) {
	r.git("checkout", "--quiet", "--force", old)
	var samples []sample
	for _, d := range parsePatch(r.git("diff", "--find-renames", "--diff-filter=MRD", "--ignore-all-space", "--histogram", "--unified=0", "--no-prefix", old, later)) {
		samples = append(samples, r.sample(d, old)...)
	}
	r.git("checkout", "--quiet", "--force", later)
	if *replayRename {
		r.rename(samples)
		defer r.git("clean", "--quiet", "--force")
	}
	tree := anchor.NewTree(r.root, func(path, commit string) anchor.Trace {
		trace, err := Open(r.root).Trace(r.t.Context(), path, Hash(commit))
		if err != nil {
			r.t.Error(err)
		}
		return trace
	})
	for _, s := range samples {
		r.score(s, tree.Check(s.Anchor), fmt.Sprintf("%.8s..%.8s %s", old, later, s.Anchor))
	}
}

func (r *replay) rename(samples []sample) {
	for i, s := range samples {
		if s.newPath == "/dev/null" {
			continue
		}
		samples[i].newPath = path.Join(path.Dir(s.newPath), "renamed-"+path.Base(s.newPath))
		// The file's first sample renames it for all.
		if err := os.Rename(filepath.Join(r.root, s.newPath), filepath.Join(r.root, samples[i].newPath)); err != nil && !os.IsNotExist(err) {
			r.t.Fatal(err)
		}
	}
}

func (r *replay) sample(d filePatch, commit string) (samples []sample) {
	lines, tree := r.lines(d.old), anchor.NewTree(r.root, nil)
	for _, size := range []int{1, 1, 2, 3, 5, 8, 13, 20, 30, 50} {
		first := r.random.IntN(len(lines))
		last := min(first+size, len(lines)) - 1
		if squeeze(lines[first]) == "" || squeeze(lines[last]) == "" {
			continue
		}
		a, err := tree.Make(r.root, fmt.Sprintf("%s:%d-%d", d.old, first+1, last+1))
		if a.Commit = commit; err == nil && a.Path == d.old { // else binary, or a link
			samples = append(samples, sample{a, squeeze(lines[first : last+1]...), d.new, d.touches(first+1, last+1)})
		}
	}
	return samples
}

func (r *replay) score(s sample, found anchor.Finding, name string) {
	count := func(n *int, applies bool) {
		if applies {
			*n++
		}
	}
	fresh := found.Stale == ""
	count(&r.changed, s.changed)
	count(&r.unchanged, !s.changed)
	count(&r.renamed, !s.changed && s.newPath != s.Path)
	count(&r.shifted, !s.changed && fresh && found.Span.String() != s.Lines)
	switch {
	case !s.changed && !fresh:
		r.falseAlarms++
		r.t.Logf("false alarm: %s: %.60q", name, s.text)
	case s.changed && fresh:
		r.misses++
		count(&r.stillThere, strings.Contains(squeeze(r.lines(found.Path)...), s.text))
		r.t.Logf("miss: %s, found at %s:%s: %.60q", name, found.Path, found.Span, s.text)
	}
}

func squeeze(lines ...string) string {
	return strings.Join(strings.Fields(strings.Join(lines, "")), "")
}

// filePatch is one file of a diff without context. Blank lines are left out.
type filePatch struct {
	old, new string
	// removed are old lines; inserted are the old lines after which new ones stand.
	removed, inserted []int
}

func (d filePatch) touches(first, last int) bool {
	return slices.ContainsFunc(d.removed, func(n int) bool { return first <= n && n <= last }) ||
		slices.ContainsFunc(d.inserted, func(n int) bool { return first <= n && n < last })
}

func parsePatch(patch string) (patches []filePatch) {
	for _, section := range strings.Split("\n"+patch, "\ndiff --git ")[1:] {
		header, hunks, _ := strings.Cut(section, "\n@@ -")
		field := func(name string) string {
			_, rest, _ := strings.Cut(header, "\n"+name+" ")
			line, _, _ := strings.Cut(rest, "\n")
			return strings.TrimSpace(line)
		}
		d := filePatch{old: cmp.Or(field("rename from"), field("---")), new: cmp.Or(field("rename to"), field("+++"))}
		for hunk := range strings.SplitSeq(hunks, "\n@@ -") {
			d.addHunk(strings.Split(hunk, "\n"))
		}
		if d.old != "" {
			patches = append(patches, d)
		}
	}
	return patches
}

func (d *filePatch) addHunk(lines []string) {
	oldRange, _, _ := strings.Cut(lines[0], " ")
	start, size, _ := strings.Cut(oldRange, ",")
	at, _ := strconv.Atoi(start) // a pure rename has no hunk
	if size != "0" {
		at--
	}
	for _, line := range lines[1:] {
		if strings.HasPrefix(line, "-") {
			if at++; squeeze(line[1:]) != "" {
				d.removed = append(d.removed, at)
			}
		} else if strings.HasPrefix(line, "+") && squeeze(line[1:]) != "" {
			d.inserted = append(d.inserted, at)
		}
	}
}
