package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/memex"
)

const depth = 10

// tally counts the answers of one system to the answerable questions.
type tally struct {
	questions, first int
	recall           float64
}

func (t *tally) add(q question, ids []string) {
	if !q.answerable() {
		return
	}
	t.questions++
	if q.answeredBy(ids) {
		t.first++
	}
	for _, group := range q.Evidence {
		if slices.ContainsFunc(ids, func(id string) bool { return slices.Contains(group, id) }) {
			t.recall += 1 / float64(len(q.Evidence))
		}
	}
}

func (t *tally) percent() float64 { return 100 * t.recall / float64(t.questions) }

func (t *tally) String() string {
	if t.questions == 0 {
		return absent
	}
	return fmt.Sprintf("%.1f / %.1f", 100*float64(t.first)/float64(t.questions), t.percent())
}

// share counts the cases of a kind in which something held.
type share struct{ of, held int }

func (s *share) add(applies, held bool) {
	if applies {
		s.of++
	}
	if applies && held {
		s.held++
	}
}

func (s share) String() string { return percent(s.held, s.of) }

// marks are the results of one way to search.
type marks struct {
	tally
	// These are for ask.
	unanswerable, wronglyAbstained, high, medium, low share
}

// results are those on one folder of stores.
type results struct {
	words, meaning marks
	fts            tally
}

func recallSuite(l *lab) error {
	if l.data == "" {
		l.logf("no data folder was given, so recall is left out")
		return nil
	}
	folders, err := readDatasets(l.data)
	if err != nil {
		return err
	}
	names, all, withFTS := slices.Sorted(maps.Keys(folders)), map[string]*results{}, l.has(sqlite)
	l.table("Right memory first / Recall@10, %", "Data", "Questions", "Words", "Words and the model", "SQLite FTS5")
	for _, name := range names {
		r := new(results)
		for _, data := range folders[name] {
			if err := l.mark(data, r, withFTS); err != nil {
				return err
			}
		}
		all[name] = r
		l.row(name, thousands(r.words.questions), r.words.String(), r.meaning.String(), r.fts.String())
	}
	l.table("ask", "Data", "Abstains, unanswerable", "Abstains, search was right", "`high` is right", "`medium`", "`low`")
	row := func(name string, m marks) {
		if m.questions > 0 {
			l.row(name, m.unanswerable.String(), m.wronglyAbstained.String(), m.high.String(), m.medium.String(), m.low.String())
		}
	}
	for _, name := range names {
		row(name, all[name].words)
		row(name+", with the model", all[name].meaning)
	}
	return nil
}

// mark imports the data into an empty store, and asks its questions before and after the model is installed.
func (l *lab) mark(data dataset, r *results, withFTS bool) error {
	u, err := l.newUser()
	if err != nil {
		return err
	}
	var input bytes.Buffer
	for _, line := range data.lines {
		if err := json.NewEncoder(&input).Encode(line); err != nil {
			return err
		}
	}
	importer := u.memex("import", "-")
	importer.Stdin = &input
	_, err = output(importer)
	if err == nil {
		err = r.words.mark(u, data.questions)
	}
	if err == nil && l.model != "" {
		err = cmp.Or(u.takeModel(), answered(u.memex("reindex")), r.meaning.mark(u, data.questions))
	}
	if err != nil || !withFTS {
		return err
	}
	return l.markFTS(data, &r.fts)
}

func (m *marks) mark(u *user, questions []question) error {
	a, err := startAgent(u.memex("mcp", "--tools", "all"))
	if err != nil {
		return err
	}
	defer a.stop()
	for _, q := range questions {
		reply, err := a.call("memory_search", object{"query": q.Query, "files": q.Files, "limit": depth})
		if err != nil {
			return err
		}
		ids := listedIDs(reply)
		m.add(q, ids)
		if err := m.markAsk(a, q, q.answeredBy(ids)); err != nil {
			return err
		}
	}
	return nil
}

func (m *marks) markAsk(a *agent, q question, searchWasRight bool) error {
	reply, err := a.call("memory_ask", object{"query": q.Query})
	graded := func(grade string) bool { return strings.HasPrefix(reply, "confidence: "+grade) }
	right := q.answeredBy(listedIDs(reply))
	m.unanswerable.add(!q.answerable(), graded("none"))
	m.wronglyAbstained.add(searchWasRight, graded("none"))
	m.high.add(graded("high"), right)
	m.medium.add(graded("medium"), right)
	m.low.add(graded("low"), right)
	return err
}

// markFTS gives FTS5 all that open-memex has: tags, aliases, and the date in words.
func (l *lab) markFTS(data dataset, t *tally) error {
	u, err := l.newUser()
	if err != nil {
		return err
	}
	path, err := u.newDatabase(data.memories, func(m memex.Memory) string {
		return strings.Join(slices.Concat([]string{m.Content, m.CreatedAt.In(time.UTC).Format("2 January 2006")}, m.Tags, m.Aliases), " ")
	})
	if err != nil {
		return err
	}
	db, err := start(u.command(sqlite, "-bail", path))
	if err != nil {
		return err
	}
	defer db.stop()
	for _, q := range data.questions {
		ids, err := db.rows(ftsQuery("id", q.Query, depth))
		if err != nil {
			return err
		}
		t.add(q, ids)
	}
	return nil
}
