package journal

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/internal/lazy"
	"github.com/open-memex/open-memex/memex"
)

const (
	digestPrefix = "digest-"

	goalLabel    = "Goal: "
	latestLabel  = "Latest request: "
	branchLabel  = "Branch: "
	editedLabel  = "Edited: "
	outcomeLabel = "Outcome: "
	savedLabel   = "Saved: "
	// maxListed keeps a digest small enough for its share of a brief.
	maxListed = 8
	// minGoal is the length below which a prompt is a greeting or a nudge.
	minGoal = 12
	// minOutcome is the length below which the answer to a thank-you is only politeness.
	minOutcome = 160
	// minRequest is the length from which a later prompt asks for something of its own.
	minRequest = 30
)

// DigestID is the id of the session's digest, so that it never has two.
func (j Journal) DigestID() memex.ID { return memex.ID(digestPrefix + filepath.Base(string(j))) }

// IsDigestID reports whether id is one that DigestID gives.
func IsDigestID(id memex.ID) bool { return strings.HasPrefix(string(id), digestPrefix) }

// TreeTag marks the digests of one work tree, since work trees share an outbox.
func TreeTag(tree string) string { return "tree-" + memex.ContentHash(tree)[:8] }

// Digest is the state of a session's work, from which another can go on.
type Digest struct {
	Goal, Latest, Outcome, Branch string
	Edited                        []string
	Saved                         []memex.ID
}

// Digest sums up a session. One that was resumed keeps its earlier goal.
func (l Log) Digest(earlier Digest, trail Trail) Digest {
	d := earlier
	d.Saved = slices.Clone(earlier.Saved)
	for _, turn := range l.Turns {
		switch {
		case len(d.Goal) < minGoal && len(turn.Prompt) > len(d.Goal):
			d.Goal = turn.Prompt
		case len(turn.Prompt) >= minRequest && turn.Prompt != d.Goal:
			d.Latest = turn.Prompt
		}
		if d.Outcome == "" || turn.saysSomething() {
			d.Outcome = turn.Answer
		}
	}
	for _, id := range l.Saved {
		if !slices.Contains(d.Saved, id) && len(d.Saved) < maxListed {
			d.Saved = append(d.Saved, id)
		}
	}
	if len(trail.Edited) > 0 {
		d.Edited = trail.Edited[max(0, len(trail.Edited)-maxListed):]
	}
	d.Branch = cmp.Or(trail.Branch, d.Branch)
	return d
}

// saysSomething tells a report of work from the reply to a thank-you.
func (t Turn) saysSomething() bool {
	return t.Answer != "" && (len(t.Prompt) >= minRequest || len(t.Answer) >= minOutcome || !thanks().MatchString(t.Prompt))
}

var thanks = lazy.Regexp(`(?i)\b(thank|thx|ty\b|cheers|bye|great|perfect|nice|cool|awesome|lgtm|looks good|that.s all|danke|merci|gracias)|^ok(ay)?\W*$|谢|ありがと|👍|🙏`)

// String is the digest's content; it is empty if there is nothing to tell.
func (d Digest) String() string {
	if d.Goal+d.Latest+d.Outcome == "" && len(d.Edited)+len(d.Saved) == 0 {
		return ""
	}
	var lines []string
	for _, line := range [][2]string{
		{goalLabel, d.Goal}, {latestLabel, d.Latest}, {outcomeLabel, d.Outcome},
		{branchLabel, d.Branch}, {editedLabel, strings.Join(d.Edited, ", ")}, {savedLabel, textutil.Join(d.Saved, " ")},
	} {
		if line[1] != "" {
			lines = append(lines, line[0]+line[1])
		}
	}
	return strings.Join(lines, "\n")
}

// ParseDigest reads what String wrote.
func ParseDigest(content string) (d Digest) {
	values := map[string]string{}
	for line := range strings.SplitSeq(content, "\n") {
		label, value, _ := strings.Cut(line, ": ")
		values[label+": "] = value
	}
	d = Digest{Goal: values[goalLabel], Latest: values[latestLabel], Outcome: values[outcomeLabel], Branch: values[branchLabel]}
	if edited := values[editedLabel]; edited != "" {
		d.Edited = strings.Split(edited, ", ")
	}
	for id := range strings.FieldsSeq(values[savedLabel]) {
		d.Saved = append(d.Saved, memex.ID(id))
	}
	return d
}
