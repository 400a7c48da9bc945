package slot

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/memex"
)

// model is what Apply decides, in its plainest form: no files, digests
// or limits, and a counter for the revision.
type model struct {
	version     int
	values      []string
	until, last int64
	answered    map[string]answer
}

type answer struct {
	to     Proposal
	status Status
}

// apply returns the status or the error code. version is the one that p expects.
func (m *model) apply(p Proposal, version int, now int64) string {
	p.ExpectedRevision = ""
	var status Status
	switch first, seen := m.answered[p.Source.ID]; {
	case seen && first.to == p:
		return "replayed " + string(first.status)
	case seen:
		return "source_reuse"
	case p.Source.OccurredAtMS > now+300_000:
		return "invalid_proposal"
	case p.Operation == Correct && (m.version == 0 || version != m.version):
		return "revision_conflict"
	case p.Operation == Correct && p.Source.OccurredAtMS < m.last:
		return "invalid_proposal"
	case p.Operation == Correct:
		status, m.values, m.until = Corrected, []string{p.Value}, p.ValidUntilMS
	case p.Source.OccurredAtMS < m.last:
		status = Stale
	case m.values == nil || m.until != 0 && now > m.until:
		status, m.values, m.until = Created, []string{p.Value}, p.ValidUntilMS
	case p.Value == m.values[0]:
		if status = Duplicate; p.ValidUntilMS != 0 {
			m.until = p.ValidUntilMS
		}
	default:
		if status = Conflict; !slices.Contains(m.values, p.Value) {
			m.values = append(m.values, p.Value)
		}
	}
	m.last = max(m.last, p.Source.OccurredAtMS)
	m.answered[p.Source.ID] = answer{p, status}
	m.version++
	return string(status)
}

func (m *model) forget(version int, now int64) string {
	if version != m.version {
		return "revision_conflict"
	}
	m.values, m.last = nil, max(m.last, now)
	m.version++
	return "forgotten"
}

func drinks() []string { return []string{"assam", "sencha", "mate", "rooibos"} }

// speaker makes up proposals: late, early, repeated and with reused ids.
type speaker struct {
	*rand.Rand
	now  int64
	sent []Proposal
}

func (s *speaker) next() Proposal {
	s.now += s.Int64N(40)
	if len(s.sent) > 0 && s.IntN(4) == 0 {
		p := s.sent[s.IntN(len(s.sent))]
		if s.IntN(5) == 0 {
			p.Source.Text += "!"
		}
		return p
	}
	p := say(fmt.Sprint("msg-", len(s.sent)), drinks()[s.IntN(4)], s.now-s.Int64N(80))
	switch s.IntN(20) {
	case 0:
		p.Source.OccurredAtMS += 400_000
	case 1:
		p.Source.OccurredAtMS += 150
	case 2, 3, 4:
		p.ValidUntilMS = p.Source.OccurredAtMS + 1 + s.Int64N(200)
	}
	if s.IntN(3) == 0 {
		p.Operation = Correct
	}
	s.sent = append(s.sent, p)
	return p
}

func TestSlotsFollowTheModel(t *testing.T) {
	outcomes := map[string]int{}
	for seed := range uint64(40) {
		user := speaker{Rand: rand.New(rand.NewPCG(seed, 1))}
		want := model{answered: map[string]answer{}}
		revisions := []memex.Revision{""} // by the model's version
		var actual *memex.Memory
		for step := range 40 {
			p := user.next()
			version := max(0, want.version-user.IntN(5)/4)
			p.ExpectedRevision = revisions[version]
			var expected string
			var out Outcome
			var err error
			if want.values != nil && user.IntN(10) == 0 {
				out, err = Forget(*actual, p.ExpectedRevision, at(user.now))
				expected = want.forget(version, startMS+user.now)
			} else {
				out, err = Apply(actual, memex.Personal, p, at(user.now))
				expected = want.apply(p, version, startMS+user.now)
			}
			got := string(out.Status)
			switch {
			case err != nil:
				got = string(memex.Explain(err).Code)
			case out.Replayed:
				got = "replayed " + got
			default:
				actual = stored(t, out.Memory)
				if slices.Contains(revisions, actual.Revision()) {
					t.Fatalf("seed %d, step %d: a revision came back", seed, step)
				}
				revisions = append(revisions, actual.Revision())
			}
			if got != expected {
				t.Fatalf("seed %d, step %d: %+v gave %s, want %s", seed, step, p, got, expected)
			}
			outcomes[got]++
			if actual == nil {
				continue
			}
			live := len(want.values) == 1 && (want.until == 0 || startMS+user.now <= want.until)
			if held := values(unpack(*actual).standing); !slices.Equal(held, want.values) || actual.Live(at(user.now)) != live {
				t.Fatalf("seed %d, step %d: the slot is %s, want %v and live %v", seed, step, summary(*actual), want.values, live)
			}
		}
	}
	// Six statuses, five of them replayed as well, and three errors.
	if len(outcomes) != 14 {
		t.Errorf("the runs did not reach every outcome: %v", outcomes)
	}
}

func TestMergeOfRandomHistories(t *testing.T) {
	for seed := range uint64(40) {
		user := speaker{Rand: rand.New(rand.NewPCG(seed, 2))}
		start := after(t, nil, say("first", "assam", 0))
		machines := [2]memex.Memory{*start, *start}
		for step := range 30 {
			p, m := user.next(), &machines[user.IntN(2)]
			p.ExpectedRevision = m.Revision()
			out, err := Apply(m, memex.Personal, p, at(user.now))
			if user.IntN(12) == 0 {
				out, err = Forget(*m, m.Revision(), at(user.now))
			}
			if err == nil {
				*m = out.Memory
			}
			if step%6 == 5 {
				merged := checkedMerge(t, seed, machines[0], machines[1])
				machines = [2]memex.Memory{merged, merged}
			}
		}
	}
}

func checkedMerge(t *testing.T, seed uint64, a, b memex.Memory) memex.Memory {
	t.Helper()
	merged := Merge(a, b)
	if Merge(b, a).Revision() != merged.Revision() {
		t.Fatalf("seed %d: the order of %s and %s matters", seed, summary(a), summary(b))
	}
	s := unpack(*stored(t, merged))
	for _, side := range []memex.Memory{a, b} {
		for _, c := range unpack(side).standing {
			accounted := s.find(c.Value) >= 0 || slices.Contains(values(s.history), c.Value)
			if !accounted && c.Source.OccurredAtMS > s.forgottenAt {
				t.Fatalf("seed %d: %s vanished from %s", seed, c.Value, summary(merged))
			}
		}
	}
	for _, c := range slices.Concat(s.standing, s.history) {
		if c.Source.OccurredAtMS < s.forgottenAt {
			t.Fatalf("seed %d: %s outlived a forget", seed, c.Value)
		}
	}
	if strings.Contains(merged.Content, "forgotten") != (len(s.standing) == 0) {
		t.Fatalf("seed %d: %s reads %q", seed, summary(merged), merged.Content)
	}
	return merged
}
