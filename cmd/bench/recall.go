package main

import (
	"bytes"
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

func (s share) String() string {
	if s.of == 0 {
		return absent
	}
	return fmt.Sprintf("%.0f%% (%d of %d)", 100*float64(s.held)/float64(s.of), s.held, s.of)
}

// marks are the results on one folder of stores.
type marks struct {
	ours, alone, fts tally
	// These are for ask.
	unanswerable, wronglyAbstained, high, medium, low share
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
	names, results, withFTS := slices.Sorted(maps.Keys(folders)), map[string]*marks{}, l.has(sqlite)
	l.table("Right memory first / Recall@10, %", "Data", "Questions", "open-memex", "Without session neighbours", "SQLite FTS5")
	for _, name := range names {
		m := new(marks)
		for _, data := range folders[name] {
			if err := l.mark(data, m, withFTS); err != nil {
				return err
			}
		}
		results[name] = m
		l.row(name, thousands(m.ours.questions), m.ours.String(), m.alone.String(), m.fts.String())
	}
	l.table("ask", "Data", "Abstains, unanswerable", "Abstains, search was right", "`high` is right", "`medium`", "`low`")
	for _, name := range names {
		m := results[name]
		l.row(name, m.unanswerable.String(), m.wronglyAbstained.String(), m.high.String(), m.medium.String(), m.low.String())
	}
	return nil
}

func (l *lab) mark(data dataset, m *marks, withFTS bool) error {
	err := l.withImport(data.lines, func(a *agent) error {
		return eachAnswer(a, data.questions, func(q question, ids []string) error {
			m.ours.add(q, ids)
			return m.markAsk(a, q, q.answeredBy(ids))
		})
	})
	if err != nil {
		return err
	}
	err = l.withImport(without(data.lines, "session"), func(a *agent) error {
		return eachAnswer(a, data.questions, func(q question, ids []string) error {
			m.alone.add(q, ids)
			return nil
		})
	})
	if err != nil || !withFTS {
		return err
	}
	return l.markFTS(data, &m.fts)
}

// withImport imports lines into an empty store, and serves that.
func (l *lab) withImport(lines []object, use func(*agent) error) error {
	u, err := l.newUser()
	if err != nil {
		return err
	}
	var input bytes.Buffer
	for _, line := range lines {
		if err := json.NewEncoder(&input).Encode(line); err != nil {
			return err
		}
	}
	importer := u.memex("import", "-")
	importer.Stdin = &input
	if _, err := output(importer); err != nil {
		return err
	}
	a, err := startAgent(u.memex("mcp", "--tools", "all"))
	if err != nil {
		return err
	}
	defer a.stop()
	return use(a)
}

func eachAnswer(a *agent, questions []question, visit func(question, []string) error) error {
	for _, q := range questions {
		reply, err := a.call("memory_search", object{"query": q.Query, "limit": depth})
		if err == nil {
			err = visit(q, listedIDs(reply))
		}
		if err != nil {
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
