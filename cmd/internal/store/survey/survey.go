// Package survey finds the terms of memories that the repository once had and
// has no more. That takes the whole work tree and some of its history, so it is
// done on request and remembered, and a second survey reads only what changed.
package survey

import (
	"context"
	"fmt"
	"hash/fnv"
	"path/filepath"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/cmd/internal/store/memo"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Site is a work tree, and where its surveys are remembered.
type Site struct {
	Root string
	// MemoryDir is left out: a memory is no evidence for itself.
	MemoryDir string
	Cache     string
}

// Subject is a memory as a survey sees it.
type Subject struct {
	ID    memex.ID
	Terms []doubt.Term
	// Written is when its text was, or zero if only git knows.
	Written time.Time
	// File is its path in the repository, if it is there.
	File string
	// Commits are those of its anchors.
	Commits []gitsync.Hash
}

// key stands for a term in the cache, which must hold no word of a memory.
type key uint64

func keyOf(t doubt.Term, context ...any) key {
	hash := fnv.New64a()
	_, _ = fmt.Fprintln(hash, t.Kind, t.Subject, t.Text, context) // a hash takes every write
	return key(hash.Sum64())
}

// record is what one survey leaves for the next.
type record struct {
	Head gitsync.Hash
	// Unsettled are the files that differed from Head.
	Unsettled []string
	// Witnesses give each term a file that has it, or "" if none does.
	Witnesses map[key]string
	// Answers give each question the file that had the term, or "" if none did.
	Answers map[key]string
}

// Run surveys the site, remembers the result and returns it.
func Run(ctx context.Context, site Site, subjects []Subject) (Losses, error) {
	t, err := openTree(ctx, site)
	if err != nil || t.head == "" {
		return nil, err
	}
	recordFile := filepath.Join(site.Cache, "survey")
	last := t.stillValid(ctx, memo.Load[record](recordFile))
	terms := distinctTerms(subjects)
	witnesses, err := t.witnesses(ctx, terms, last)
	if err != nil {
		return nil, err
	}
	questions := ask(subjects, witnesses, t.named(terms))
	answers, err := t.answer(ctx, questions, last.Answers)
	if err != nil {
		return nil, err
	}
	losses := lossesOf(questions, answers)
	memo.Save(recordFile, record{t.head, t.unsettled, witnesses, answers})
	memo.Save(site.lossesFile(), losses)
	return losses, nil
}

func distinctTerms(subjects []Subject) map[doubt.Term]key {
	terms := map[doubt.Term]key{}
	for _, s := range subjects {
		for _, t := range s.Terms {
			if _, known := terms[t]; !known && t.Kind != doubt.Number {
				terms[t] = keyOf(t)
			}
		}
	}
	return terms
}
