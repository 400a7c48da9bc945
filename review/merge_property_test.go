package review_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// author makes the changes that people and our commands make, by a seed.
type author struct {
	*rand.Rand
	t *testing.T
}

func pick[T any](a author, items ...T) T { return items[a.IntN(len(items))] }

func toggle[T comparable](list []T, item T) []T {
	if i := slices.Index(list, item); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return append(list, item)
}

// edit returns m after up to n changes, as it reads back from its file.
func (a author) edit(m memex.Memory, n int) *memex.Memory {
	m = m.Clone()
	for range a.IntN(n + 1) {
		a.change(&m)
	}
	back, _, err := memex.Decode([]byte(encoded(a.t, &m)), m.ID, memex.InRepo)
	if err != nil {
		a.t.Fatal(err)
	}
	return &back
}

func (a author) change(m *memex.Memory) {
	word := pick(a, "a", "b", "c", "no", "x: y", "🎉")
	now := time.Date(2026, 1, 1, 0, 0, len(m.ReviewHistory)/2+a.IntN(2), 0, time.UTC)
	switch a.IntN(15) {
	case 0:
		m.SetContent(pick(a, "A", "B", "one\ntwo\nthree", "one\n\n# two\n======="), now)
	case 1:
		m.Type = pick(a, memex.Types()[:3]...)
	case 2:
		m.Importance, m.Status = 1+a.IntN(5), pick(a, m.Status, memex.Active, memex.Deprecated)
	case 3, 4:
		m.Tags = toggle(m.Tags, word)
	case 5:
		m.Aliases = toggle(m.Aliases, word)
	case 6:
		m.Links = toggle(m.Links, memex.Link{Type: memex.LinkRefines, To: pick[memex.ID](a, "x", "y", "z")})
	case 7:
		m.Anchors = toggle(m.Anchors, memex.Anchor{Path: pick(a, "a.go", "b.go"), Lines: "1-2"})
	case 8:
		key := pick(a, "x_team", "x_owner")
		m.Extras = slices.DeleteFunc(m.Extras, func(e memex.Extra) bool { return e.Key == key })
		if value := pick(a, "", "red\n", "- 1\n- 2\n"); value != "" {
			m.Extras = append(m.Extras, memex.Extra{Key: key, Value: value})
		}
	case 9:
		m.Comments = append(m.Comments, memex.Comment{Key: pick(a, "", "content", "tags", "source"), Above: fmt.Sprintf("# remark %d.", a.IntN(1e6))})
	case 10:
		m.Alias, m.Target = pick(a, "", "k8s", "kube"), pick(a, "kubernetes", "cluster")
		if m.Alias == "" {
			m.Target = ""
		}
	case 11:
		m.Guard.Forbid, m.Guard.Command = pick(a, m.Guard.Forbid, "", "a", "b"), pick(a, m.Guard.Command, "rm")
	case 12:
		m.Guard.With = toggle(m.Guard.With, word)
	default:
		step := pick(a, review.Promote, review.Promote, review.Reject, review.Resubmit)
		if moved, err := step(*m, review.Act{By: pick(a, "Ann", "Bob"), At: now, Note: pick(a, "", "why", "because")}); err == nil {
			*m = moved
		}
	}
}

func (a author) versions() review.Versions {
	start := memex.Memory{ID: "m1", Content: "A", ReviewState: memex.Proposed}
	base := a.edit(start, 8)
	return review.Versions{Base: base, Ours: a.edit(*base, 4), Theirs: a.edit(*base, 4)}
}

// forSeeds tries twenty times as many with OPEN_MEMEX_LONG=1.
func forSeeds(t *testing.T, n uint64, check func(a author, v review.Versions)) {
	if os.Getenv("OPEN_MEMEX_LONG") != "" {
		n *= 20
	}
	for seed := range n {
		a := author{rand.New(rand.NewPCG(seed, 0)), t}
		v := a.versions()
		if check(a, v); t.Failed() {
			t.Fatalf("seed %d\nbase:\n%s\nours:\n%s\ntheirs:\n%s", seed, encoded(t, v.Base), encoded(t, v.Ours), encoded(t, v.Theirs))
		}
	}
}

// settled merges, and takes side wherever a person is needed.
func settled(v review.Versions, side review.Side) (*memex.Memory, []review.Conflict) {
	_, conflicts := v.Merge(nil)
	take := review.Choices{}
	for _, c := range conflicts {
		take[c.Field] = side
	}
	merged, _ := v.Merge(take)
	return merged, conflicts
}

func TestMergeIsSymmetric(t *testing.T) {
	forSeeds(t, 400, func(a author, v review.Versions) {
		if a.IntN(5) == 0 {
			v.Base = nil
		}
		one, conflicts := settled(v, review.Ours)
		other, mirrored := settled(review.Versions{Base: v.Base, Ours: v.Theirs, Theirs: v.Ours}, review.Theirs)
		if one == nil || fields(conflicts) != fields(mirrored) {
			t.Errorf("merged: %v; conflicts in %q, and swapped in %q", one != nil, fields(conflicts), fields(mirrored))
		}
		if diff := cmp.Diff(encoded(t, one), encoded(t, other)); diff != "" {
			t.Error(diff)
		}
	})
}

// claims lists what a memory says, apart from its review state, in statements that a merge keeps or drops whole.
func claims(m *memex.Memory) []string {
	all := []string{"content=" + m.Content, "type=" + string(m.Type), "status=" + string(m.Status), fmt.Sprint("importance=", m.Importance)}
	add := func(field string, value any) { all = append(all, fmt.Sprint(field, "=", value)) }
	add("guard", "forbid "+m.Guard.Forbid)
	add("guard", "command "+m.Guard.Command)
	add("guard", m.Guard.With)
	for _, tag := range m.Tags {
		add("tags", tag)
	}
	for _, alias := range m.Aliases {
		add("aliases", alias)
	}
	for _, link := range m.Links {
		add("links", link)
	}
	for _, anchor := range m.Anchors {
		add("anchors", anchor)
	}
	for _, extra := range m.Extras {
		add(extra.Key, extra.Value)
	}
	for _, step := range m.ReviewHistory {
		add("review_history", step)
	}
	for _, c := range m.Comments {
		for line := range strings.FieldsFuncSeq(c.Above+"\n"+c.Beside+"\n"+c.Below, func(r rune) bool { return r == '\n' }) {
			add("comment", line)
		}
	}
	return all
}

func TestMergeLosesNoOneSidedChange(t *testing.T) {
	forSeeds(t, 400, func(_ author, v review.Versions) {
		merged, conflicts := settled(v, review.Ours)
		base, got := claims(v.Base), claims(merged)
		for _, side := range [][]string{claims(v.Ours), claims(v.Theirs)} {
			for _, claim := range slices.Concat(base, side) {
				field, _, _ := strings.Cut(claim, "=")
				reported := slices.ContainsFunc(conflicts, func(c review.Conflict) bool { return string(c.Field) == field })
				if has := slices.Contains(side, claim); has != slices.Contains(base, claim) && has != slices.Contains(got, claim) && !reported {
					t.Errorf("the change to %q is lost", claim)
				}
			}
		}
		if merged.State() != merged.ReviewState {
			t.Errorf("the result is %s, but for another text", merged.ReviewState)
		}
		alone, _ := review.Versions{Base: v.Base, Ours: v.Ours, Theirs: v.Base}.Merge(nil)
		if alone == nil || alone.State() != v.Ours.State() || alone.ReviewNote != v.Ours.ReviewNote {
			t.Errorf("against an unchanged side, the review record becomes:\n%s", encoded(t, alone))
		}
	})
}

// keep edits a marked file as a person would who keeps one side of each conflict.
func keep(marked []byte, side review.Side) []byte {
	var out []byte
	var within review.Side
	for line := range strings.Lines(string(marked)) {
		switch {
		case strings.HasPrefix(line, "<<<<<<< "):
			within = review.Ours
		case line == "=======\n":
			within = review.Theirs
		case strings.HasPrefix(line, ">>>>>>> "):
			within = ""
		case within == "" || within == side:
			out = append(out, line...)
		}
	}
	return out
}

func TestEitherSideOfTheMarkersIsThatChoice(t *testing.T) {
	forSeeds(t, 250, func(_ author, v review.Versions) {
		marked, err := v.Marked(review.Markers{})
		if err != nil {
			t.Fatal(err)
		}
		for _, side := range []review.Side{review.Ours, review.Theirs} {
			want, _ := settled(v, side)
			got, _, err := memex.Decode(keep(marked, side), "m1", memex.InRepo)
			if err != nil {
				t.Errorf("%v in %s of:\n%s", err, side, marked)
			} else if diff := cmp.Diff(slices.Sorted(slices.Values(claims(want))), slices.Sorted(slices.Values(claims(&got)))); diff != "" {
				t.Error(diff)
			}
		}
	})
}

// GitHub runs no merge driver, so what git merges cleanly by line must be a
// valid file, in which no approval covers a text that it was not given to.
func TestLineMergesStayValid(t *testing.T) {
	dir, clean := t.TempDir(), 0
	forSeeds(t, 150, func(_ author, v review.Versions) {
		git := exec.CommandContext(t.Context(), "git", "merge-file", "--stdout", "ours", "base", "theirs")
		git.Dir, git.Env = dir, []string{"GIT_CONFIG_NOSYSTEM=1", "HOME=" + dir}
		for name, m := range map[string]*memex.Memory{"base": v.Base, "ours": v.Ours, "theirs": v.Theirs} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(encoded(t, m)), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		data, err := git.Output()
		if err != nil {
			return
		}
		clean++
		approved := func(side *memex.Memory, m memex.Memory) bool {
			return side.ReviewState.Reviewed() && side.ApprovedHash == m.ApprovalHash()
		}
		if m, _, err := memex.Decode(data, "m1", memex.InRepo); err != nil {
			t.Errorf("%v in:\n%s", err, data)
		} else if m.State().Reviewed() && !approved(v.Ours, m) && !approved(v.Theirs, m) {
			t.Errorf("nobody approved:\n%s", data)
		}
	})
	if t.Logf("%d merged cleanly by line", clean); clean == 0 {
		t.Error("git merged nothing")
	}
}

func FuzzMerge(f *testing.F) {
	f.Add(file("tags: [a] # one"), file("content: B | x: {a: 1}"), file("# two | tags: [b] | "+history(submitted)))
	f.Fuzz(func(t *testing.T, base, ours, theirs []byte) {
		v, err := review.ParseVersions("m1", memex.InRepo, base, ours, theirs)
		if err != nil {
			return
		}
		one, _ := settled(v, review.Ours)
		other, _ := settled(review.Versions{Base: v.Base, Ours: v.Theirs, Theirs: v.Ours}, review.Theirs)
		if diff := cmp.Diff(one, other); diff != "" {
			t.Error(diff)
		}
	})
}
