package survey

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/gitsync"
)

// question is whether the repository had a term that it lacks now, at some
// time since a memory was written.
type question struct {
	subject *Subject
	term    doubt.Term
	// inText asks of the files' text, and else of their paths.
	inText bool
	key    key
}

func ask(subjects []Subject, witnesses map[key]string, named map[doubt.Term]bool) (questions []question) {
	for i := range subjects {
		s := &subjects[i]
		add := func(t doubt.Term, inText bool) {
			questions = append(questions, question{s, t, inText, keyOf(t, inText, s.ID, s.Written.Unix(), s.Commits)})
		}
		for _, t := range s.Terms {
			if t.Kind == doubt.Number || named[t] {
				continue
			}
			if t.MayBePath() {
				add(t, false)
			}
			if witnesses[keyOf(t)] == "" {
				add(t, true)
			}
		}
	}
	return questions
}

// answer looks into the history for the questions that are not known already.
func (t *tree) answer(ctx context.Context, questions []question, known map[key]string) (map[key]string, error) {
	answers := make(map[key]string, len(questions))
	var open []question
	for _, q := range questions {
		was, ok := known[q.key]
		answers[q.key] = was
		if !ok {
			open = append(open, q)
		}
	}
	if len(open) == 0 {
		return answers, nil
	}
	line, err := t.timeline(ctx, open)
	if err != nil {
		return nil, err
	}
	snapshots, err := t.snapshots(ctx, line.choose(open), open)
	for _, q := range open {
		for _, s := range snapshots {
			if answers[q.key] == "" && line.counts(s.Moment, q.subject) {
				answers[q.key] = s.had(q)
			}
		}
	}
	return answers, err
}

// snapshot is what a commit had of the terms in question. Only the files that
// have changed since can hold what is nowhere now.
type snapshot struct {
	gitsync.Moment
	// blobs are those files as they were.
	blobs  map[string]gitsync.Hash
	inText map[doubt.Term]sighting
	inPath map[doubt.Term]string
}

type sighting struct {
	// path has the strongest use.
	path  string
	use   doubt.Use
	files int
}

func (s snapshot) had(q question) string {
	if !q.inText {
		return s.inPath[q.term]
	}
	if seen := s.inText[q.term]; q.term.Proven(seen.use, seen.files) {
		return seen.path
	}
	return ""
}

func (t *tree) snapshots(ctx context.Context, moments []gitsync.Moment, questions []question) ([]snapshot, error) {
	terms := map[bool]map[doubt.Term]bool{false: {}, true: {}}
	for _, q := range questions {
		terms[q.inText][q.term] = true
	}
	snapshots, paths := make([]snapshot, len(moments)), map[gitsync.Hash]string{}
	for i, m := range moments {
		blobs, err := t.changedSince(ctx, m.Commit)
		if err != nil {
			return nil, err
		}
		snapshots[i] = snapshot{m, blobs, map[doubt.Term]sighting{}, map[doubt.Term]string{}}
		for path, blob := range blobs {
			if doubt.Testifies(path) && len(terms[true]) > 0 {
				paths[blob] = path
			}
		}
	}
	uses, err := t.usesIn(ctx, paths, doubt.NewLexicon(slices.Collect(maps.Keys(terms[true]))))
	names := doubt.NewLexicon(slices.Collect(maps.Keys(terms[false])))
	for _, s := range snapshots {
		for _, path := range slices.Sorted(maps.Keys(s.blobs)) {
			s.note(path, names.Naming(path), uses[s.blobs[path]])
		}
	}
	return snapshots, err
}

func (s snapshot) note(path string, naming []doubt.Term, uses map[doubt.Term]doubt.Use) {
	for _, term := range naming {
		s.inPath[term] = path
	}
	for term, use := range uses {
		seen := s.inText[term]
		if use > seen.use {
			seen.path, seen.use = path, use
		}
		seen.files++
		s.inText[term] = seen
	}
}

// changedSince returns a commit's version of each file that the work tree has changed or lost.
func (t *tree) changedSince(ctx context.Context, commit gitsync.Hash) (map[string]gitsync.Hash, error) {
	committed, err := t.repo.Between(ctx, commit, t.head)
	blobs := map[string]gitsync.Hash{}
	for _, c := range slices.Concat(t.edits, committed) {
		blobs[c.Path] = c.Old
	}
	maps.DeleteFunc(blobs, func(path string, blob gitsync.Hash) bool { return blob == "" || t.isMemory(path) })
	return blobs, err
}

// usesIn reads each blob once, some megabytes at a time.
func (t *tree) usesIn(ctx context.Context, paths map[gitsync.Hash]string, lexicon *doubt.Lexicon) (
	map[gitsync.Hash]map[doubt.Term]doubt.Use, error,
) {
	batches, err := t.batches(ctx, paths)
	uses := map[gitsync.Hash]map[doubt.Term]doubt.Use{}
	var mu sync.Mutex
	inParallel(ctx, batches, func(names []string) {
		contents, readErr := t.repo.Contents(ctx, names)
		for i, data := range contents {
			blob := gitsync.Hash(names[i])
			found := lexicon.In(paths[blob], textOnly(data))
			mu.Lock()
			uses[blob], err = found, cmp.Or(err, readErr)
			mu.Unlock()
		}
	})
	return uses, cmp.Or(err, ctx.Err())
}

// batches keeps the versions of a file together, since git stores one as a change to the next.
func (t *tree) batches(ctx context.Context, paths map[gitsync.Hash]string) (batches [][]string, err error) {
	const maxBlobBytes, batchBytes = 1 << 20, 16 << 20
	var names []string
	for blob := range paths {
		names = append(names, string(blob))
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Compare(paths[gitsync.Hash(a)], paths[gitsync.Hash(b)]) })
	objects, err := t.repo.Objects(ctx, names)
	room := 0
	for _, o := range objects {
		if o.Hash == "" || o.Size > maxBlobBytes {
			continue
		}
		if room <= 0 {
			batches = append(batches, nil)
			room = batchBytes
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], string(o.Hash))
		room -= o.Size
	}
	return batches, err
}
