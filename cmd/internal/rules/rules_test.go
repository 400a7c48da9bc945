package rules

import (
	"testing"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

var now = time.Date(2027, time.March, 1, 9, 0, 0, 0, time.UTC)

func entry(at memex.Location, m memex.Memory) index.Entry {
	m.Content = "text"
	m.Normalize()
	return index.EntryOf(memex.File{Memory: m, Location: at})
}

func TestWhichDraftsMayBeShared(t *testing.T) {
	for name, c := range map[string]struct {
		entry                index.Entry
		submittable, waiting bool
	}{
		"a draft":        {entry(memex.InOutbox, memex.Memory{}), true, true},
		"a capture":      {entry(memex.InOutbox, memex.Memory{Source: memex.SourceCapture}), true, false},
		"a digest":       {entry(memex.InOutbox, memex.Memory{Type: memex.TypeDigest}), false, false},
		"a fact slot":    {entry(memex.InOutbox, memex.Memory{Fact: &memex.Fact{State: memex.SlotActive}}), false, false},
		"expired":        {entry(memex.InOutbox, memex.Memory{ExpiresAt: now.Add(-time.Hour)}), false, false},
		"retracted":      {entry(memex.InOutbox, memex.Memory{Status: memex.Retracted}), false, false},
		"personal":       {entry(memex.InPersonal, memex.Memory{}), false, false},
		"shared already": {entry(memex.InRepo, memex.Memory{}), false, false},
	} {
		if submittable, waiting := Submittable(c.entry, now), Waiting(c.entry, now); submittable != c.submittable || waiting != c.waiting {
			t.Errorf("%s: submittable %v, waiting %v", name, submittable, waiting)
		}
	}
}

func TestKnownTakesTheFirstLiveMemoryThatCounts(t *testing.T) {
	equal := []index.Entry{
		entry(memex.InOutbox, memex.Memory{ID: "retired", Status: memex.Archived}),
		entry(memex.InOutbox, memex.Memory{ID: "draft"}),
		entry(memex.InRepo, memex.Memory{ID: "shared"}),
	}
	first, _ := Known(equal, now, nil)
	shared, _ := Known(equal, now, func(e index.Entry) bool { return source.Of(e.Location).Shared })
	if _, retiredCounts := Known(equal[:1], now, nil); first.ID != "draft" || shared.ID != "shared" || retiredCounts {
		t.Errorf("got %s, %s and %v", first.ID, shared.ID, retiredCounts)
	}
}

func TestCompleteID(t *testing.T) {
	ids := []memex.ID{"01M6GVBA11111111111116YF1K", "01M6GVBA22222222222228HQ2Z", "cents"}
	for ref, want := range map[string]string{
		" cents ":   "cents", //nolint:gocritic // as typed
		"16yf1k":    string(ids[0]),
		"01M6GVBA2": string(ids[1]),
		"01M6GVBA":  string(memex.CodeAmbiguous),
		"6YF1K":     string(memex.CodeNotFound),
		"../cents":  string(memex.CodeInvalid),
	} {
		id, err := CompleteID(ref, ids)
		got := string(id)
		if err != nil {
			got = string(memex.Explain(err).Code)
		}
		if got != want {
			t.Errorf("CompleteID(%q) = %s, want %s", ref, got, want)
		}
	}
}

func TestParseExpiry(t *testing.T) {
	for text, want := range map[string]time.Time{
		"never":      {},
		"30d":        now.AddDate(0, 0, 30),
		"2027-04-01": time.Date(2027, time.April, 1, 0, 0, 0, 0, time.UTC),
	} {
		if got, err := ParseExpiry(text, now); err != nil || !got.Equal(want) {
			t.Errorf("ParseExpiry(%q) = %v, %v", text, got, err)
		}
	}
	if _, err := ParseExpiry("soon", now); !memex.HasCode(err, memex.CodeInvalid) {
		t.Errorf("soon gave %v", err)
	}
}

func TestAFilterWantsEveryTagInAnyCase(t *testing.T) {
	e := entry(memex.InOutbox, memex.Memory{Type: memex.TypeDecision, Tags: []string{"money", "db"}})
	for _, c := range []struct {
		filter Filter
		want   bool
	}{
		{Filter{}, true},
		{Filter{Type: memex.TypeDecision, Tags: []string{"DB", "money"}}, true},
		{Filter{Tags: []string{"db", "api"}}, false},
		{Filter{Type: memex.TypeFact}, false},
	} {
		if got := c.filter.Match(e); got != c.want {
			t.Errorf("%+v matches: %v", c.filter, got)
		}
	}
}

func TestARejectedMemoryDoesNotComeBackAsADraft(t *testing.T) {
	m := memex.Memory{Status: memex.Active, ReviewState: memex.Rejected, ProposedBy: "Ann"}
	if !DropReview(&m) || m.Status != memex.Archived || m.ReviewState != memex.Draft || m.ProposedBy != "" {
		t.Errorf("got %+v", m)
	}
}
