package evidence

import (
	"slices"
	"strings"

	"github.com/open-memex/open-memex/internal/lazy"
)

// kindOf says whether a commit undoes or mends something, and how likely that is to hold a lesson.
func kindOf(subject, body string) (Kind, float64) {
	subject, body = strings.ToLower(subject), strings.ToLower(body)
	// Plain searches come first, since most commits are neither.
	says := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(subject, word) || strings.Contains(body, word) })
	}
	fixes := strings.Contains(subject, "fix")
	switch {
	case says("revert") && (revertSubject().MatchString(subject) || !isSquash(body) && revertBody().MatchString(body)):
		return Revert, 1.5
	case says("regress", "follow", "introduced", "broke", "fixes:", "since ", "caused by") && followUpWords().MatchString(subject+"\n"+body):
		return Fix, 1
	case fixes && len(hashesIn(subject+"\n"+body)) > 0:
		return Fix, 1
	case fixes:
		return Fix, 0.4
	}
	return "", 0
}

// isSquash reports whether a body lists the commits of a branch, whose reverts and fixes never reached anyone.
func isSquash(body string) bool {
	return strings.Contains(body, "\n\n* ") && strings.HasPrefix(strings.TrimSpace(body), "* ")
}

// reasonIn returns a commit's body without its trailers, and without the lines that only point elsewhere.
func reasonIn(body string) string {
	const mostBytes = 8 << 10
	var kept strings.Builder
	for line := range strings.Lines(body) {
		if trimmed := strings.TrimSpace(line); kept.Len() < mostBytes && trimmed != "" && !pointer().MatchString(trimmed) {
			kept.WriteString(line)
		}
	}
	return strings.TrimSpace(kept.String())
}

// hashesIn returns the words that look like the hashes of commits.
func hashesIn(text string) (hashes []string) {
	for word := range strings.FieldsSeq(text) {
		if _, linked, ok := strings.Cut(word, "/commit/"); ok {
			word = linked
		}
		word = strings.Trim(word, "()[]`.,:;")
		if len(word) >= hashStart && strings.Trim(word, "0123456789abcdef") == "" {
			hashes = append(hashes, word)
		}
	}
	return hashes
}

// withoutNumber returns a subject as it reads without the number of its pull request.
func withoutNumber(subject string) string {
	subject, _, _ = strings.Cut(subject, " (#")
	return strings.ToLower(strings.TrimRight(subject, `" `))
}

var (
	revertSubject = lazy.Regexp(`^(?:[^:]*: *)?(?:partial(?:ly)? )?revert`)
	revertBody    = lazy.Regexp(`(?m)^(?:this )?(?:partially )?reverts (?:commit )?[0-9a-f]{7}`)
	isRelease     = lazy.Regexp(`(?i)^(?:version packages|(?:chore: )?(?:prepare )?release|bump|v?\d+\.\d+)`)
	revertedHash  = lazy.Regexp(`(?m)^(?:This reverts commit|Reverts) ([0-9a-f]{7,})`)
	followUpWords = lazy.Regexp(`regression|regressed|(?:follow.?up|introduced|broke|broken|fixes:|since|caused by)[^\n]{0,30}(?:\b[0-9a-f]{7,}\b|#\d)`)
	chore         = lazy.Regexp(`(?i)\b(?:typos?|spelling|lint(?:ing|er)?|formatting|whitespace|bump|flaky|flakes?|warnings?|changelog|temporar\w+)\b`)
	// pointer matches a trailer, a bare reference, and the one-line commits that a squash lists.
	pointer = lazy.Regexp(`(?i)^(?:[\w-]+-(?:by|id|link|to|on):.*|-{3,}|https?://\S+|\* .{0,45}|\(cherry picked .*|` +
		`(?:this reverts commit|reverts|follow.?up (?:to|for)|closes|fix(?:es|ed)?|resolves|refs?|bug|see|cc):? *` +
		`(?:(?:[\w/-]*#\d+|[0-9a-f]{7,}|https?://\S+|\(".*)[ ,.]*)+)$`)
)
