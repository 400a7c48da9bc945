package memex

import (
	"strings"
	"testing"
	"time"
)

func TestGuardsAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct{ guard, reads, warning string }{
		{`{forbid: 'fmt\.Print', with: [a, b], command: 'rm -rf '}`, `forbid fmt\.Print; with a, b; command rm -rf `, ""},
		{"\n  forbid: |\n    panic\n  with: docs/**, *.{md,txt}", "forbid panic; with docs/**, *.{md,txt}", ""},
		{"", "", ""},
		{"{forbid: 'f('}", "forbid f(", "missing closing )"},
		{"{forbid: '(?<!a)b'}", "forbid (?<!a)b", "cannot be used"},
		{`{forbid: "\bpanic"}`, "forbid \bpanic", "control character"},
		{"{command: 'rm|'}", "command rm|", "matches every line"},
		{`{forbid: '(\w{1,99}x){1,10}.{999}'}`, `forbid (\w{1,99}x){1,10}.{999}`, "repeats too much"},
		{"{forbid: " + strings.Repeat("a", 1025) + "}", "forbid " + strings.Repeat("a", 1025), "the limit is 1024"},
		{"{with: ../docs}", "with ../docs", "leads out of the work tree"},
		{"{forbid: a, run: make}", "", `unknown key "run"`},
		{"{forbid: [a, b]}", "", "forbid must be a single value"},
		{"night shift", "", "has no keys"},
	} {
		m, warnings, err := Decode([]byte("content: A\nguard: "+c.guard+"\n"), "m", InRepo)
		if err != nil || m.Guard.String() != c.reads {
			t.Errorf("%.50s reads as %q, %v", c.guard, m.Guard, err)
		}
		if c.warning == "" && len(warnings) > 0 ||
			c.warning != "" && (len(warnings) != 1 || warnings[0].Line != 2 || !strings.Contains(warnings[0].Message, c.warning)) {
			t.Errorf("%.50s warns %v, want %q", c.guard, warnings, c.warning)
		}
		if data, err := Encode(m); err != nil || strings.Contains(string(data), "guard:") != (c.guard != "") {
			t.Errorf("%.50s is written as %s, %v", c.guard, data, err)
		}
	}
}

func TestApprovalCoversScopeAndGuard(t *testing.T) {
	bare := Memory{Content: "A", ReviewState: Approved}
	scoped, guarded := bare, bare
	scoped.AppliesTo = []string{"cmd"}
	guarded.Guard.Forbid = "x"
	textOnly := ContentHash("A")
	for name, c := range map[string]struct {
		m     Memory
		hash  string
		holds bool
	}{
		"a bare text, as ever":          {bare, textOnly, true},
		"a scope approved by its text":  {scoped, textOnly, true},
		"a scope approved with it":      {scoped, scoped.ApprovalHash(), true},
		"a guard approved with it":      {guarded, guarded.ApprovalHash(), true},
		"a guard added after approval":  {guarded, bare.ApprovalHash(), false},
		"a guard removed since":         {bare, guarded.ApprovalHash(), false},
		"a scope removed since":         {bare, scoped.ApprovalHash(), false},
		"a scope in place of the guard": {scoped, guarded.ApprovalHash(), false},
	} {
		c.m.ApprovedHash = c.hash
		if c.m.State().Reviewed() != c.holds {
			t.Errorf("%s reads as %s", name, c.m.State())
		}
	}

	edited := scoped
	edited.KeepApprovalWith(bare)
	if edited.State() != Proposed {
		t.Errorf("an edit that adds a scope leaves it %s", edited.State())
	}
	edited.AppliesTo = nil
	if edited.State() != Approved {
		t.Errorf("taking the edit back leaves it %s", edited.State())
	}
	guarded.SetContent("B", time.Now())
	guarded.SetContent("A", time.Now())
	if guarded.State() != Approved {
		t.Errorf("taking a rewording back leaves it %s", guarded.State())
	}
}
