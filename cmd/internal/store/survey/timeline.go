package survey

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/gitsync"
)

// timeline gives each memory the commits whose code its writer may have had in
// mind. No one source is enough: work is uncommitted, rebased, or merged weeks later.
type timeline map[*Subject][]gitsync.Moment

func (t *tree) timeline(ctx context.Context, questions []question) (timeline, error) {
	line, since := timeline{}, questions[0].subject.Written
	for _, q := range questions {
		line[q.subject] = nil
		if q.subject.Written.Before(since) {
			since = q.subject.Written
		}
	}
	mainline, err := t.repo.Mainline(ctx, t.head, since)
	if err != nil {
		return nil, err
	}
	versions, err := t.repo.Revisions(ctx, t.head, since, t.MemoryDir)
	if err != nil {
		return nil, err
	}
	checkouts, _ := t.repo.Checkouts(ctx) // a repository need not keep that log
	written := map[string][]gitsync.Moment{}
	for _, v := range slices.Backward(versions) {
		written[v.Path] = append(written[v.Path], gitsync.Moment{Commit: v.Commit, At: v.At})
	}

	commits, all := map[*Subject][]gitsync.Hash{}, []gitsync.Hash{}
	for s := range line {
		commits[s] = s.commits(mainline, checkouts, written[s.File])
		all = append(all, commits[s]...)
	}
	// What only another branch had is not lost to this one.
	ancestors, err := t.repo.Ancestors(ctx, t.head, all)
	for s := range line {
		for _, commit := range commits[s] {
			if m, ok := ancestors[commit]; ok && !slices.Contains(line[s], m) {
				line[s] = append(line[s], m)
			}
		}
	}
	return line, err
}

func (s *Subject) commits(mainline, checkouts, versions []gitsync.Moment) []gitsync.Hash {
	commits := slices.Clone(s.Commits)
	if s.Written.IsZero() {
		last := mainline[len(mainline)-1]
		if len(versions) > 0 {
			last = versions[len(versions)-1]
		}
		return append(commits, last.Commit)
	}
	take := func(moments []gitsync.Moment, from, to int) {
		next := firstFrom(moments, s.Written)
		for _, m := range moments[max(next+from, 0):min(next+to, len(moments))] {
			commits = append(commits, m.Commit)
		}
	}
	take(mainline, -1, 1)
	take(checkouts, -1, 1)
	take(versions, 0, 1)
	return commits
}

// firstFrom returns the index of the first moment that is not before at.
func firstFrom(moments []gitsync.Moment, at time.Time) int {
	i, _ := slices.BinarySearchFunc(moments, at, func(m gitsync.Moment, at time.Time) int { return m.At.Compare(at) })
	return i
}

// counts reports whether what the repository had at m speaks of s.
func (line timeline) counts(m gitsync.Moment, s *Subject) bool {
	return slices.Contains(line[s], m) || !s.Written.IsZero() && m.At.After(s.Written)
}

// choose bounds the work for a store that was written over years. A memory
// whose own commits are passed over is judged by later ones.
func (line timeline) choose(questions []question) []gitsync.Moment {
	const most, mostForNames = 12, 9
	var names, words []gitsync.Moment
	for _, q := range questions {
		if q.inText && q.term.Kind != doubt.Word {
			names = append(names, line[q.subject]...)
		} else {
			words = append(words, line[q.subject]...)
		}
	}
	chosen := spread(names, mostForNames)
	words = slices.DeleteFunc(words, func(m gitsync.Moment) bool { return slices.Contains(chosen, m) })
	return append(chosen, spread(words, most-len(chosen))...)
}

// spread picks up to n moments evenly, so that one that is often repeated is among them.
func spread(moments []gitsync.Moment, n int) []gitsync.Moment {
	slices.SortFunc(moments, func(a, b gitsync.Moment) int { return cmp.Or(b.At.Compare(a.At), cmp.Compare(a.Commit, b.Commit)) })
	if distinct := slices.Compact(slices.Clone(moments)); len(distinct) <= n {
		return distinct
	}
	picked := make([]gitsync.Moment, n)
	for i := range picked {
		picked[i] = moments[i*len(moments)/n]
	}
	return slices.Compact(picked)
}
