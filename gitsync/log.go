package gitsync

import (
	"bufio"
	"context"
	"strings"
	"time"
)

// LogEntry is a commit with the files that it touched.
type LogEntry struct {
	Hash            Hash
	At              time.Time
	Author, Message string
	// Changed lists every file, and Added those of them that are new.
	Changed, Added []string
}

// Log calls each for the commits that lead to from, newest first and merges
// aside, back to since. It holds one at a time, so a history may be of any length.
// A message is cut at about 64 KiB.
func (r Repo) Log(ctx context.Context, from Hash, since time.Time, each func(LogEntry)) error {
	args := append(plainLog(), "--no-merges", maxAge(since), string(from), "-z", "--name-status", commitFormat+"%n%B", "--")
	return r.stream(ctx, command{args: args}, func(out *bufio.Reader) {
		next := func() string {
			record, _ := readUpTo(out, 0) // the end gives an empty one
			return strings.TrimSuffix(record, "\x00")
		}
		for record := next(); record != ""; {
			entry := logEntry(record)
			for record = strings.TrimPrefix(next(), "\n"); len(record) == 1; record = next() {
				path := next()
				entry.Changed = append(entry.Changed, path)
				if record == "A" {
					entry.Added = append(entry.Added, path)
				}
			}
			each(entry)
		}
	})
}

// LogLength counts the commits that Log would give.
func (r Repo) LogLength(ctx context.Context, from Hash, since time.Time) (int, error) {
	return r.count(ctx, "--no-merges", maxAge(since), string(from))
}

// plainLog is `git log` whatever the user's settings, and without mapping whole packs into memory.
func plainLog() []string {
	return []string{
		"-c", "core.packedGitWindowSize=16m", "-c", "core.packedGitLimit=96m", "-c", "core.quotePath=false",
		"log", "--root", "--no-renames", "--no-show-signature", "--no-notes", "--no-color", "--encoding=UTF-8",
	}
}

func logEntry(record string) LogEntry {
	head, message, _ := strings.Cut(record, "\n")
	c := parseCommit(head)
	return LogEntry{Hash: c.Commit, At: c.At.UTC(), Author: c.Author, Message: message}
}

// AddedLines calls each for every line that one of the commits added to one of the files.
// In a partial clone it fails rather than download the files.
func (r Repo) AddedLines(ctx context.Context, commits []Hash, files []string, each func(commit Hash, path, line string)) error {
	if len(commits) == 0 || len(files) == 0 {
		return nil
	}
	c := command{env: append(offline(), "GIT_LITERAL_PATHSPECS=1"), args: append(plainLog(),
		"--no-walk=unsorted", "--stdin", "--format=commit %H", "--patch", "--unified=0", "--no-prefix",
		"--no-ext-diff", "--no-follow", "--no-textconv", "--output-indicator-new=>")}
	for _, commit := range commits {
		c.stdin = append(c.stdin, commit+"\n"...)
	}
	c.stdin = append(c.stdin, "--\n"...)
	for _, file := range files {
		if !strings.Contains(file, "\n") {
			c.stdin = append(c.stdin, file+"\n"...)
		}
	}
	return r.stream(ctx, c, func(out *bufio.Reader) {
		var commit, path string
		for line, err := readUpTo(out, '\n'); err == nil; line, err = readUpTo(out, '\n') {
			switch word, rest, _ := strings.Cut(strings.TrimRight(line, "\t\r\n"), " "); {
			case line[0] == '>':
				each(Hash(commit), path, strings.TrimRight(line[1:], "\r\n"))
			case word == "commit":
				commit = rest
			case word == "+++":
				path = rest
			}
		}
	})
}
