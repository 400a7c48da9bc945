package review_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// file writes a memory on one line: " | " separates its lines, and the text is "A" unless given.
func file(lines string) []byte {
	if lines == absent {
		return nil
	}
	text := strings.ReplaceAll(lines, " | ", "\n") + "\n"
	if !strings.Contains(text, "content:") {
		text = "content: A\n" + text
	}
	return []byte(text)
}

const absent = "absent"

func versions(t *testing.T, base, ours, theirs string) review.Versions {
	t.Helper()
	v, err := review.ParseVersions("m1", memex.InRepo, file(base), file(ours), file(theirs))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

type fataler interface{ Fatal(...any) }

func encoded(t fataler, m *memex.Memory) string {
	if m == nil {
		return absent
	}
	data, err := memex.Encode(*m)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func fields(conflicts []review.Conflict) string {
	var names []string
	for _, c := range conflicts {
		names = append(names, string(c.Field))
	}
	return strings.Join(names, " ")
}

func history(steps ...string) string { return "review_history: [" + strings.Join(steps, ", ") + "]" }

func approval(state, by, text string) string {
	return "review_state: " + state + " | approved_by: " + by + " | approved_hash: \"" + memex.ContentHash(text) + "\" | "
}

const (
	submitted   = "{at: 2026-01-01, by: Ann, from: draft, to: proposed}"
	bobApproves = "{at: 2026-01-02, by: Bob, from: proposed, to: approved}"
	abeApproves = "{at: 2026-01-03, by: Abe, from: proposed, to: approved}"
	abePublish  = "{at: 2026-01-04, by: Abe, from: approved, to: published}"
	eveRejects  = "{at: 2026-01-05, by: Eve, from: proposed, to: rejected, note: wrong}"
	fayRejects  = "{at: 2026-01-06, by: Fay, from: proposed, to: rejected, note: vague}"
	resubmitted = "{at: 2026-01-05, by: Ann, from: rejected, to: proposed}"
	rejection   = "review_state: rejected | review_note: wrong | "
)

func TestMerge(t *testing.T) {
	slot := func(value string) string {
		return "content: " + value + " | fact: {entity: user, attribute: editor, value: " + value + ", state: active}"
	}
	tests := []struct{ name, base, ours, theirs, want, conflicts string }{
		{name: "one-sided changes win, and an unknown key stays",
			base: "x_team: blue", ours: "type: lesson | x_team: blue", theirs: "content: B | x_team: blue", want: "type: lesson | content: B | x_team: blue"},
		{name: "the page that a memory came from stays",
			base: "imported_from: AGENTS.md", ours: "imported_from: AGENTS.md | tags: [a]", theirs: "imported_from: AGENTS.md | importance: 5",
			want: "imported_from: AGENTS.md | tags: [a] | importance: 5"},
		{name: "equal changes agree", ours: "content: B | importance: 5", theirs: "content: B | importance: 5", want: "content: B | importance: 5"},
		{name: "a return to the default is a change", base: "status: deprecated", theirs: "status: deprecated | tags: [a]", want: "tags: [a]"},
		{name: "differing changes conflict", ours: "content: B | importance: 5", theirs: "content: C | importance: 1", conflicts: "content importance"},
		{name: "content is not merged by line",
			base: `content: "a\nb\nc\nd\ne"`, ours: `content: "A\nb\nc\nd\ne"`, theirs: `content: "a\nb\nc\nd\nE"`, conflicts: "content"},
		{name: "unknown keys are added and removed", base: "x: 1", ours: "z: [1, 2]", theirs: "x: 1 | w:", want: "w: | z: [1, 2]"},
		{name: "unknown keys conflict", base: "x: 1", ours: "x: 2", theirs: "", conflicts: "x"},
		{name: "a guard's keys merge alone",
			base: "guard: {forbid: a}", ours: "guard: {forbid: b}", theirs: "guard: {forbid: a, with: [c]}", want: "guard: {forbid: b, with: [c]}"},
		{name: "guards conflict", ours: "guard: {forbid: a}", theirs: "guard: {forbid: b}", conflicts: "guard"},
		{name: "a slot is one value", base: slot("vi"), ours: slot("ed"), theirs: slot("nano"), conflicts: "fact"},
		{name: "a removed tag stays removed", base: "tags: [db, old]", ours: "tags: [db]", theirs: "tags: [db, old, ci]", want: "tags: [db, ci]"},
		{name: "aliases, links and anchors are sets",
			base:   "aliases: [a] | links: [{type: refines, to: x}] | anchors: [{path: a.go}]",
			ours:   "aliases: [a, c] | anchors: [{path: a.go}, {path: b.go}]",
			theirs: "aliases: [b] | links: [{type: refines, to: x}, {type: supports, to: y}]",
			want:   "aliases: [b, c] | links: [{type: supports, to: y}] | anchors: [{path: b.go}]"},
		{name: "the earlier creation and the later update", base: absent,
			ours: "created_at: 2026-01-01 | updated_at: 2026-01-03", theirs: "created_at: 2026-01-02 | updated_at: 2026-01-04",
			want: "created_at: 2026-01-01 | updated_at: 2026-01-04"},
		{name: "comments of both sides stay",
			base: "# old | tags: [a]", ours: "# old | # ours | tags: [a]", theirs: "# theirs | tags: [a] | importance: 4 # why",
			want: "# ours | # theirs | tags: [a] | importance: 4 # why"},

		{name: "two approvers: the earlier is credited", base: history(submitted),
			ours: approval("approved", "Abe", "A") + history(submitted, abeApproves), theirs: approval("approved", "Bob", "A") + history(submitted, bobApproves),
			want: approval("approved", "Bob", "A") + history(submitted, bobApproves, abeApproves)},
		{name: "the further state", base: history(submitted),
			ours: approval("published", "Abe", "A") + history(submitted, abeApproves, abePublish), theirs: approval("approved", "Bob", "A") + history(submitted, bobApproves),
			want: approval("published", "Bob", "A") + history(submitted, bobApproves, abeApproves, abePublish)},
		{name: "a rejection against an advance", base: history(submitted),
			ours: rejection + history(submitted, eveRejects), theirs: approval("approved", "Bob", "A") + history(submitted, bobApproves), conflicts: "review_state"},
		{name: "two rejections agree", base: history(submitted),
			ours: rejection + history(submitted, eveRejects), theirs: "review_state: rejected | review_note: vague | " + history(submitted, fayRejects),
			want: rejection + history(submitted, eveRejects, fayRejects)},
		{name: "notes that no history keeps conflict", ours: "review_note: this", theirs: "review_note: that", conflicts: "review_note"},
		{name: "a side that went on from the other's rejection", base: history(submitted),
			ours: rejection + history(submitted, eveRejects), theirs: history(submitted, eveRejects, resubmitted), want: history(submitted, eveRejects, resubmitted)},
		{name: "a reverted approval stays reverted", base: approval("approved", "Bob", "A") + history(submitted, bobApproves),
			ours: history(submitted), theirs: "tags: [a] | " + approval("approved", "Bob", "A") + history(submitted, bobApproves),
			want: "tags: [a] | " + history(submitted, bobApproves)},
		{name: "an approval of other text lapses", base: history(submitted),
			ours: "content: B | " + history(submitted), theirs: approval("approved", "Bob", "A") + history(submitted, bobApproves),
			want: "content: B | " + history(submitted, bobApproves)},
		{name: "so does one of another guard", ours: "guard: {forbid: a}", theirs: approval("approved", "Bob", "A"), want: "guard: {forbid: a}"},
		{name: "so does one of another scope", ours: "applies_to: [a]", theirs: approval("approved", "Bob", "A"), want: "applies_to: [a]"},
		{name: "so does one typed without a hash", ours: "content: B", theirs: "review_state: approved", want: "content: B"},
		{name: "an approval of the merged text beats a further one of other text",
			ours: "content: B | " + approval("approved", "Bob", "B"), theirs: approval("published", "Abe", "A"), want: "content: B | " + approval("approved", "Bob", "B")},
		{name: "the first proposer is credited", base: absent,
			ours: "proposed_by: Ann | " + history(submitted), theirs: "proposed_by: Al | " + history("{at: 2026-02-01, by: Al, from: draft, to: proposed}"),
			want: "proposed_by: Ann | " + history(submitted, "{at: 2026-02-01, by: Al, from: draft, to: proposed}")},

		{name: "both added", base: absent, ours: "tags: [b] | importance: 5", theirs: "tags: [a]", want: "tags: [a, b] | importance: 5"},
		{name: "both added, with different texts", base: absent, ours: "content: B", theirs: "content: C", conflicts: "content"},
		{name: "an unreadable base is an empty one", base: "<<<<<<< x", ours: "tags: [b]", theirs: "tags: [a]", want: "tags: [a, b]"},
		{name: "deleted against unchanged", ours: absent, want: absent},
		{name: "deleted against changed", ours: absent, theirs: "tags: [a]", conflicts: "file"},
		{name: "a new memory is no change to one that both deleted", base: "id: old", ours: "id: new", theirs: absent, want: "id: new"},
		{name: "different ids", base: "id: old", ours: "id: new | content: B", theirs: "id: old | status: retracted", conflicts: "file"},
		{name: "different ids, though one side is unchanged", base: "id: old", ours: "id: new", theirs: "id: old", conflicts: "file"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			for _, v := range []review.Versions{versions(t, tt.base, tt.ours, tt.theirs), versions(t, tt.base, tt.theirs, tt.ours)} {
				got, conflicts := v.Merge(nil)
				if fields(conflicts) != tt.conflicts {
					t.Fatalf("conflicts = %+v, want %q", conflicts, tt.conflicts)
				}
				want := versions(t, absent, tt.want, absent).Ours
				if tt.conflicts != "" {
					want = nil
				}
				if diff := cmp.Diff(encoded(t, want), encoded(t, got)); diff != "" {
					t.Error(diff)
				}
			}
		})
	}
}

func TestMergeTakesChoices(t *testing.T) {
	ours, theirs := review.Ours, review.Theirs
	tests := []struct {
		name, base, ours, theirs string
		take                     review.Choices
		want, conflicts          string
	}{
		{name: "field by field", ours: "content: B | importance: 5", theirs: "content: C | importance: 1 | tags: [a]",
			take: review.Choices{"content": theirs, "importance": ours, "tags": ours}, want: "content: C | importance: 5 | tags: [a]"},
		{name: "one left open", ours: "content: B | importance: 5", theirs: "content: C | importance: 1",
			take: review.Choices{"content": theirs}, want: absent, conflicts: "importance"},
		{name: "the text that was not approved", ours: "content: B | " + approval("approved", "Bob", "B"), theirs: "content: C",
			take: review.Choices{"content": theirs}, want: "content: C"},
		{name: "a state comes with its record", ours: rejection, theirs: approval("approved", "Bob", "A"),
			take: review.Choices{"review_state": theirs}, want: approval("approved", "Bob", "A")},
		{name: "a target keeps its alias", base: "alias: a | target: b", theirs: "alias: a | target: c",
			take: review.Choices{"target": theirs}, want: "alias: a | target: c"},
		{name: "the deletion", ours: absent, theirs: "content: B", take: review.Choices{review.WholeFile: ours}, want: absent},
		{name: "the changed file", ours: absent, theirs: "content: B", take: review.Choices{review.WholeFile: theirs}, want: "content: B"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			got, conflicts := versions(t, tt.base, tt.ours, tt.theirs).Merge(tt.take)
			if fields(conflicts) != tt.conflicts {
				t.Fatalf("conflicts = %+v, want %q", conflicts, tt.conflicts)
			}
			if diff := cmp.Diff(encoded(t, versions(t, absent, tt.want, absent).Ours), encoded(t, got)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestMergeOverTheLimitAsksAPerson(t *testing.T) {
	v := versions(t, "", "", "")
	for i := range memex.MaxListItems {
		v.Ours.Tags, v.Theirs.Tags = append(v.Ours.Tags, strings.Repeat("a", i+1)), append(v.Theirs.Tags, strings.Repeat("b", i+1))
	}
	if _, conflicts := v.Merge(nil); fields(conflicts) != "tags" {
		t.Errorf("conflicts in %q, want tags", fields(conflicts))
	}
}

func TestUnreadableSide(t *testing.T) {
	_, err := review.ParseVersions("m1", memex.InRepo, nil, file(""), file("schema: 2"))
	if err == nil || !strings.Contains(err.Error(), "their version of m1") {
		t.Errorf("error = %v", err)
	}
}

func TestMarked(t *testing.T) {
	got, err := versions(t, "tags: [a]", "content: B | tags: [a, b] | importance: 5", "content: C | importance: 1").
		Marked(review.Markers{Ours: "main", Theirs: "topic"})
	if err != nil {
		t.Fatal(err)
	}
	want := `schema: 1
id: m1
type: fact
<<<<<<< main
content: |-
  B
=======
content: |-
  C
>>>>>>> topic
tags:
  - b
source: user
<<<<<<< main
importance: 5
=======
importance: 1
>>>>>>> topic
review_state: proposed
`
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Error(diff)
	}
}
