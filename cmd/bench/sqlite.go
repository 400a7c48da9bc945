package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/open-memex/open-memex/memex"
)

const sqlite = "sqlite3"

// newDatabase puts memories into an FTS5 table with Porter stems, fully merged.
// For recall, text adds each memory's tags, aliases and date; for speed, a query returns the top 8 by rank.
func (u *user) newDatabase(memories []memex.Memory, text func(memex.Memory) string) (string, error) {
	var script strings.Builder
	script.WriteString("CREATE VIRTUAL TABLE m USING fts5(id UNINDEXED, body, tokenize='porter unicode61'); BEGIN;\n")
	for _, m := range memories {
		fmt.Fprintf(&script, "INSERT INTO m VALUES (%s, %s);\n", sqlString(string(m.ID)), sqlString(text(m)))
	}
	script.WriteString("COMMIT; INSERT INTO m(m) VALUES ('optimize');\n")
	path := filepath.Join(u.home, "fts.db")
	cmd := u.command(sqlite, "-bail", path)
	cmd.Stdin = strings.NewReader(script.String())
	_, err := output(cmd)
	return path, err
}

func sqlString(s string) string { return "'" + strings.ReplaceAll(s, "'", "''") + "'" }

// ftsQuery selects the best rows that have any word of text.
func ftsQuery(columns, text string, limit int) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	slices.Sort(words)
	match := `"` + strings.Join(slices.Compact(words), `" OR "`) + `"`
	return fmt.Sprintf("SELECT %s FROM m WHERE m MATCH %s ORDER BY rank LIMIT %d;\n", columns, sqlString(match), limit)
}

// rows has a running sqlite3 answer statements. They are all sent at once, so
// the time per statement is that of an in-process query.
func (p *peer) rows(statements string) (rows []string, err error) {
	const end = "end of the statements\n"
	go func() { _, _ = io.WriteString(p.in, statements+".print "+end) }() // a failure ends the output too
	for {
		line, err := p.out.ReadString('\n')
		line = strings.TrimRight(line, "\r\n")
		if err != nil || line+"\n" == end {
			return rows, err
		}
		rows = append(rows, line)
	}
}
