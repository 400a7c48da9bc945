package rules

import (
	"testing"

	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

func TestATurnedDownSuccessorLeavesTheStatusAsItWas(t *testing.T) {
	for _, was := range []memex.Status{memex.Active, memex.Deprecated} {
		old := memex.Memory{ID: "old", Status: was}
		if changed, err := Retire(&old, "new"); !changed || err != nil || old.Status != memex.Superseded {
			t.Fatalf("Retire(%s) = %v, %v and gave %+v", was, changed, err, old)
		}
		if Reinstate(&old, "stranger") {
			t.Errorf("a memory that never replaced it brought it back")
		}
		if !Reinstate(&old, "new") || old.Status != was || old.SupersededBy != "" || len(old.Extras) > 0 {
			t.Errorf("a memory that was %s came back as %+v", was, old)
		}
	}
}

func TestRetireKeepsALaterDecision(t *testing.T) {
	for _, c := range []struct {
		old     memex.Memory
		refused bool
	}{
		{memex.Memory{Status: memex.Archived}, false},
		{memex.Memory{Status: memex.Retracted}, false},
		{memex.Memory{Status: memex.Superseded, SupersededBy: "new"}, false},
		{memex.Memory{Status: memex.Superseded, SupersededBy: "rival"}, true},
	} {
		old := c.old
		if changed, err := Retire(&old, "new"); changed || old.Status != c.old.Status || (err != nil) != c.refused {
			t.Errorf("Retire(%+v) = %v, %v", c.old, changed, err)
		}
	}
}

func TestOutlive(t *testing.T) {
	for name, c := range map[string]struct {
		status     memex.Status
		gone       memex.Memory
		others     []index.Entry
		wantStatus memex.Status
		wantBy     memex.ID
	}{
		"its only successor":     {memex.Superseded, memex.Memory{ID: "new"}, nil, memex.Active, ""},
		"archived since":         {memex.Archived, memex.Memory{ID: "new"}, nil, memex.Archived, ""},
		"the middle of a chain":  {memex.Superseded, memex.Memory{ID: "new", SupersededBy: "newest"}, nil, memex.Superseded, "newest"},
		"one of two successors":  {memex.Superseded, memex.Memory{ID: "new"}, []index.Entry{{ID: "new"}, {ID: "twin"}}, memex.Superseded, "twin"},
		"not the one it went by": {memex.Superseded, memex.Memory{ID: "other"}, nil, memex.Superseded, "new"},
	} {
		old := memex.Memory{ID: "old", Status: c.status, SupersededBy: "new"}
		Outlive(&old, c.gone, c.others)
		if old.Status != c.wantStatus || old.SupersededBy != c.wantBy {
			t.Errorf("%s: it is %s by %q", name, old.Status, old.SupersededBy)
		}
	}
}

func TestSetStatus(t *testing.T) {
	superseded := memex.Memory{Status: memex.Superseded, SupersededBy: "new"}
	for _, c := range []struct {
		m             memex.Memory
		to            memex.Status
		successorLive bool
		allowed       bool
	}{
		{memex.Memory{Status: memex.Archived}, memex.Active, false, true},
		{memex.Memory{Status: memex.Retracted}, memex.Active, false, false},
		{superseded, memex.Active, true, false},
		{superseded, memex.Active, false, true},
		{superseded, memex.Archived, true, true},
	} {
		m := c.m
		if err := SetStatus(&m, c.to, c.successorLive); (err == nil) != c.allowed || (m.Status == c.to) != c.allowed {
			t.Errorf("%+v gave %s, %v", c, m.Status, err)
		}
	}
}

func TestOnlyASharedSuccessorRetiresASharedMemory(t *testing.T) {
	if !Deferred(memex.InRepo, memex.InOutbox) || Deferred(memex.InRepo, memex.InRepo) || Deferred(memex.InOutbox, memex.InOutbox) {
		t.Error("Deferred is wrong")
	}
}
