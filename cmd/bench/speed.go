package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

func rebuildSuite(l *lab) error {
	l.table("Rebuilding the index", "Memories", "`reindex`", "Peak memory")
	for _, size := range l.sizes {
		s, err := l.store(size)
		if err != nil {
			return err
		}
		peak := 0
		times, err := interleave(min(3, l.rounds), func(int) error {
			seen, err := runWatched(s.memex("reindex"))
			peak = max(peak, seen)
			return err
		})
		if err != nil {
			return err
		}
		l.row(thousands(size), duration(times[0]), megabytes(peak))
	}
	return nil
}

func processSuite(l *lab) error {
	withFTS := l.has(sqlite)
	l.table("A whole process, three keywords", "Memories", "`search`", "`sqlite3`", "search ÷ sqlite3", "`add`", "add ÷ search")
	for _, size := range l.sizes {
		s, err := l.store(size)
		if err != nil {
			return err
		}
		var rival task
		if withFTS {
			database, err := s.fts()
			if err != nil {
				return err
			}
			rival = func(round int) error {
				return answered(s.command(sqlite, database, ftsQuery("id, body", s.query(round).keywords, 8)))
			}
		}
		search := func(round int) error { return answered(s.memex("search", s.query(round).keywords)) }
		times, err := interleave(l.rounds, search, rival, func(round int) error {
			return answered(s.memex("add", fmt.Sprintf("We settled question %d: %s", round, s.query(round).question)))
		})
		if err != nil {
			return err
		}
		l.row(thousands(size), duration(times[0]), duration(times[1]), ratio(times[0], times[1]), duration(times[2]), ratio(times[2], times[0]))
	}
	return nil
}

// batch is the number of queries in one round of the server suite.
const batch = 20

func serverSuite(l *lab) error {
	withFTS, withReference := l.has(sqlite), l.has(l.serverMemory)
	l.table("One query to a running server", "Memories", "Query", "`memory_search` round trip", "FTS5 in process", "open-memex ÷ FTS5", "server-memory", "Our peak memory")
	for _, size := range l.sizes {
		s, err := l.store(size)
		if err == nil {
			err = s.raceServers(withFTS, withReference)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *store) raceServers(withFTS, withReference bool) error {
	ours, err := startAgent(s.memex("mcp"))
	if err != nil {
		return err
	}
	defer ours.stop()
	// The two forms have different words, so that neither finds anything warm from the other.
	question := func(i int) string { return s.query(2 * i).question }
	keywords := func(i int) string { return s.query(2*i + 1).keywords }
	tasks := []task{s.searchBatch(ours, question), nil, s.searchBatch(ours, keywords), nil, nil}
	if withFTS {
		database, err := s.fts()
		if err != nil {
			return err
		}
		db, err := start(s.command(sqlite, "-bail", database))
		if err != nil {
			return err
		}
		defer db.stop()
		tasks[1], tasks[3] = s.ftsBatch(db, question), s.ftsBatch(db, keywords)
	}
	if withReference {
		reference, err := s.startReference()
		if err != nil {
			return err
		}
		defer reference.stop()
		// It looks for the query as one substring, so it gets one word.
		tasks[4] = func(round int) error {
			_, err := reference.call("search_nodes", object{"query": strings.Fields(s.query(round).keywords)[0]})
			return err
		}
	}
	// No query is asked twice, so nothing can answer from a cache.
	times, err := interleave(min(s.lab.rounds, len(s.queries)/2/batch-1), tasks...)
	if err != nil {
		return err
	}
	size, each := thousands(len(s.memories)), func(i int) time.Duration { return times[i] / batch }
	s.lab.row(size, "question", duration(each(0)), duration(each(1)), ratio(each(0), each(1)), absent, megabytes(memory(ours.cmd.Process, highest)))
	s.lab.row(size, "keywords", duration(each(2)), duration(each(3)), ratio(each(2), each(3)), duration(times[4]), "")
	return nil
}

func (s *store) searchBatch(a *agent, form func(int) string) task {
	return func(round int) error {
		for i := range batch {
			reply, err := a.call("memory_search", object{"query": form(round*batch + i)})
			if err != nil {
				return err
			}
			if len(listedIDs(reply)) == 0 {
				return fmt.Errorf("memory_search found nothing: %s", reply)
			}
		}
		return nil
	}
}

func (s *store) ftsBatch(db *peer, form func(int) string) task {
	return func(round int) error {
		var statements strings.Builder
		for i := range batch {
			statements.WriteString(ftsQuery("id, body", form(round*batch+i), 8))
		}
		rows, err := db.rows(statements.String())
		if err == nil && len(rows) < batch {
			err = errors.New("FTS5 found too little")
		}
		return err
	}
}

// startReference starts the MCP reference server, with an entity for each memory.
func (s *store) startReference() (*agent, error) {
	var graph bytes.Buffer
	for _, m := range s.memories {
		entity := object{"type": "entity", "name": m.ID, "entityType": m.Type, "observations": []string{m.Content}}
		if err := json.NewEncoder(&graph).Encode(entity); err != nil {
			return nil, err
		}
	}
	path := filepath.Join(s.home, "memory.jsonl")
	if err := os.WriteFile(path, graph.Bytes(), 0o600); err != nil {
		return nil, err
	}
	cmd := s.command(s.lab.serverMemory)
	cmd.Dir, cmd.Env = "", append(cmd.Env, "MEMORY_FILE_PATH="+path)
	return startAgent(cmd)
}
