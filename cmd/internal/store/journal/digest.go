package journal

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/memex"
)

const (
	digestPrefix = "digest-"

	goalLabel    = "Goal: "
	outcomeLabel = "Outcome: "
	savedLabel   = "Saved: "
	// maxListed keeps a digest small enough for its share of a brief.
	maxListed = 8
	// minGoal is the length below which a prompt is a greeting or a nudge.
	minGoal = 12
)

// DigestID is the id of the session's digest, so that it never has two.
func (j Journal) DigestID() memex.ID { return memex.ID(digestPrefix + filepath.Base(string(j))) }

// IsDigestID reports whether id is one that DigestID gives.
func IsDigestID(id memex.ID) bool { return strings.HasPrefix(string(id), digestPrefix) }

// TreeTag marks the digests of one work tree, since work trees share an outbox.
func TreeTag(tree string) string { return "tree-" + memex.ContentHash(tree)[:8] }

// Digest is a session in three lines.
type Digest struct {
	Goal, Outcome string
	Saved         []memex.ID
}

// Digest sums up the log. A session that was resumed keeps its earlier goal.
func (l Log) Digest(earlier Digest) Digest {
	d := Digest{Goal: earlier.Goal, Outcome: earlier.Outcome, Saved: slices.Clone(earlier.Saved)}
	for _, turn := range l.Turns {
		if len(d.Goal) < minGoal && len(turn.Prompt) > len(d.Goal) {
			d.Goal = turn.Prompt
		}
		d.Outcome = cmp.Or(turn.Answer, d.Outcome)
	}
	for _, id := range l.Saved {
		if !slices.Contains(d.Saved, id) && len(d.Saved) < maxListed {
			d.Saved = append(d.Saved, id)
		}
	}
	return d
}

// String is the digest's content; it is empty if there is nothing to tell.
func (d Digest) String() string {
	ids := make([]string, len(d.Saved))
	for i, id := range d.Saved {
		ids[i] = string(id)
	}
	var lines []string
	for _, line := range [][2]string{{goalLabel, d.Goal}, {outcomeLabel, d.Outcome}, {savedLabel, strings.Join(ids, " ")}} {
		if line[1] != "" {
			lines = append(lines, line[0]+line[1])
		}
	}
	return strings.Join(lines, "\n")
}

// ParseDigest reads what String wrote.
func ParseDigest(content string) (d Digest) {
	for line := range strings.SplitSeq(content, "\n") {
		if goal, ok := strings.CutPrefix(line, goalLabel); ok {
			d.Goal = goal
		} else if outcome, ok := strings.CutPrefix(line, outcomeLabel); ok {
			d.Outcome = outcome
		} else if ids, ok := strings.CutPrefix(line, savedLabel); ok {
			for id := range strings.FieldsSeq(ids) {
				d.Saved = append(d.Saved, memex.ID(id))
			}
		}
	}
	return d
}
