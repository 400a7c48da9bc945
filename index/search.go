package index

import (
	"cmp"
	"slices"
	"time"

	"github.com/open-memex/open-memex/index/internal/corpus"
	"github.com/open-memex/open-memex/index/internal/rank"
	"github.com/open-memex/open-memex/memex"
)

const (
	// salienceNudge is the most that salience adds to a score, as a share of it.
	salienceNudge = 0.04
	// successorShare is what a memory earns of the points of one that it replaced.
	successorShare = 0.9
	// spareCandidates are examined beyond the limit, since a closer look reorders them.
	spareCandidates = 16
)

// Search returns the live memories that match q best.
func (s *Snapshot) Search(q Query) (Result, error) {
	q = q.withDefaults()
	scores, err := rank.Score(s.corpus, s.request(q))
	if err != nil {
		return Result{}, memex.Errorf(memex.CodeFailed, "cannot read the index: %w", err).WithHint("run `open-memex reindex`")
	}
	defer scores.Close()
	candidates := scores.Best(q.Limit+spareCandidates, float32(q.weight(memex.MaxImportance)), func(doc corpus.Doc) (float32, bool) {
		hit, ok := s.hitFor(doc, q)
		return float32(hit.Score), ok
	})
	// Grading the first hit takes the second.
	ranked := s.distinct(scores, candidates, q, max(q.Limit, 2))
	gradeAll(ranked)
	// The most relevant are chosen first, so that no tier crowds out the best match.
	ranked = ranked[:min(q.Limit, len(ranked))]
	slices.SortStableFunc(ranked, func(a, b rankedHit) int { return cmp.Compare(a.tier, b.tier) })
	result := Result{Hits: make([]Hit, len(ranked)), matched: scores.Matched()}
	for i, r := range ranked {
		if r.Replaces == "" {
			r.File = s.copyOf(r.doc)
		}
		result.Hits[i] = r.Hit
	}
	return result, nil
}

func (s *Snapshot) request(q Query) rank.Request {
	req := rank.Request{
		Text: q.Text, AllWords: q.AllWords, Prefix: q.Prefix, Now: q.Now,
		Synonyms: slices.Concat(q.Synonyms, s.aliases(q.Now)),
	}
	for _, file := range q.Files {
		req.Files = append(req.Files, s.about(file))
	}
	if q.Closeness != nil {
		req.Closeness = func(text uint64) (float32, bool) { return q.Closeness(TextKey(text)) }
	}
	return req
}

type rankedHit struct {
	Hit
	doc      corpus.Doc
	evidence rank.Evidence
	tier     tier
}

// aliases returns the pairs of names that live memories declare.
func (s *Snapshot) aliases(now time.Time) (pairs [][]string) {
	for _, doc := range slices.SortedFunc(slices.Values(s.corpus.Aliasing()), s.corpus.Compare) {
		if r := s.record(doc); r.Live(now) {
			pairs = append(pairs, []string{r.alias, r.target})
		}
	}
	return pairs
}

// hitFor returns the memory to show for a match in doc. Its score is what one point is worth.
func (s *Snapshot) hitFor(doc corpus.Doc, q Query) (Hit, bool) {
	hit := Hit{Entry: s.record(doc).Entry, Score: 1}
	if hit.Status == memex.Superseded {
		hit = Hit{Entry: s.successor(hit.Entry), Score: successorShare, Replaces: hit.ID}
	}
	stands := hit.Standing || q.Rejected && hit.onlyRejected()
	if !stands || hit.Expired(q.Now) || !q.Filter(hit.Entry) {
		return Hit{}, false
	}
	hit.Score *= q.weight(q.Salience(hit.Entry))
	return hit, true
}

// successor follows a chain of superseded memories to its end. Where the chain
// breaks off or loops, it returns an entry that is not live.
func (s *Snapshot) successor(e Entry) Entry {
	for seen := map[memex.ID]bool{}; e.Status == memex.Superseded && !seen[e.ID]; {
		seen[e.ID] = true
		if next, ok := s.Entry(e.SupersededBy); ok {
			e = next
			continue
		}
		referrers := s.Referrers(e.ID)
		if i := slices.IndexFunc(referrers, func(r Entry) bool { return r.Supersedes == e.ID }); i >= 0 {
			e = referrers[i]
		}
	}
	return e
}

// scored returns the result of hitFor with c's score and reasons.
func (h Hit) scored(c rank.Candidate, reasons []rank.Reason) Hit {
	share := 1.0
	if h.Replaces != "" {
		share = successorShare
	}
	h.Score = c.Score()
	h.Reasons = make([]Reason, 0, len(reasons)+1)
	for _, r := range reasons {
		h.Reasons = append(h.Reasons, Reason{string(r.Kind), r.Query, r.Match, share * float64(r.Points)})
	}
	h.Reasons = append(h.Reasons, Reason{Kind: "salience", Points: h.Score - share*float64(c.Points)})
	return h
}

// distinct returns the hits of the first candidates, one for each memory, to which several may lead.
func (s *Snapshot) distinct(scores *rank.Scores, candidates []rank.Candidate, q Query, limit int) []rankedHit {
	type key struct {
		id memex.ID
		at memex.Location
	}
	ranked, seen := make([]rankedHit, 0, min(limit, len(candidates))), map[key]bool{}
	for _, c := range candidates {
		if len(ranked) == limit {
			break
		}
		if hit, ok := s.hitFor(c.Doc, q); ok && !seen[key{hit.ID, hit.Location}] {
			seen[key{hit.ID, hit.Location}] = true
			ranked = append(ranked, rankedHit{hit.scored(c, scores.Explain(c)), c.Doc, scores.Evidence(c), q.tier(hit.Entry, c.Direct)})
		}
	}
	return ranked
}
