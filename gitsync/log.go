package gitsync

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strconv"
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
	args := slices.Concat(plainLog(), walk(from, since), []string{"-z", "--name-status", "--format=%H %ct %an%n%B", "--"})
	return r.stream(ctx, command{args: args}, func(out *bufio.Reader) {
		next := func() string {
			record, _ := readUpTo(out, 0) // the end gives an empty one
			return strings.TrimSuffix(record, "\x00")
		}
		for record := next(); record != ""; {
			entry := logEntry(record)
			for record = strings.TrimPrefix(next(), "\n"); len(record) == 1; record = next() {
				path := next()
				if entry.Changed = append(entry.Changed, path); record == "A" {
					entry.Added = append(entry.Added, path)
				}
			}
			each(entry)
		}
	})
}

// LogLength counts the commits that Log would give.
func (r Repo) LogLength(ctx context.Context, from Hash, since time.Time) (int, error) {
	count, err := r.lookup(ctx, slices.Concat([]string{"rev-list", "--count"}, walk(from, since), []string{"--"})...)
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(count)
}

func walk(from Hash, since time.Time) []string {
	if since.Unix() <= 0 {
		return []string{"--no-merges", string(from)}
	}
	return []string{"--no-merges", "--max-age=" + strconv.FormatInt(since.Unix(), 10), string(from)}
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
	hash, rest, _ := strings.Cut(head, " ")
	stamp, author, _ := strings.Cut(rest, " ")
	seconds, _ := strconv.ParseInt(stamp, 10, 64)
	return LogEntry{Hash: Hash(hash), At: time.Unix(seconds, 0).UTC(), Author: author, Message: message}
}

// AddedLines calls each for every line that one of the commits added to one of the files.
// In a partial clone it fails rather than download the files.
func (r Repo) AddedLines(ctx context.Context, commits []Hash, files []string, each func(commit Hash, path, line string)) error {
	if len(commits) == 0 || len(files) == 0 {
		return nil
	}
	c := command{env: []string{"GIT_NO_LAZY_FETCH=1", "GIT_LITERAL_PATHSPECS=1"}, args: append(plainLog(),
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

// maxRecordBytes is how much is kept of a commit's message, or of a line of a file.
const maxRecordBytes = 64 << 10

// readUpTo is ReadString that drops what does not fit in the reader's buffer.
func readUpTo(out *bufio.Reader, end byte) (string, error) {
	start, err := out.ReadSlice(end)
	record := string(start)
	for errors.Is(err, bufio.ErrBufferFull) {
		_, err = out.ReadSlice(end)
	}
	return record, err
}

// stream runs c while read takes its output.
func (r Repo) stream(ctx context.Context, c command, read func(*bufio.Reader)) error {
	out, in := io.Pipe()
	c.stdout, c.timeout = in, cmp.Or(c.timeout, time.Hour)
	c.env = append(c.env, "GIT_FLUSH=0") // or git writes each commit by itself
	done := make(chan error, 1)
	go func() {
		defer func() { _ = in.Close() }()
		_, err := r.run(ctx, c)
		done <- err
	}()
	read(bufio.NewReaderSize(out, maxRecordBytes))
	_ = out.Close()
	return <-done
}

// WorkFiles returns the files of the work tree that git does not ignore.
func (r Repo) WorkFiles(ctx context.Context) ([]string, error) {
	out, err := r.git(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	files := records(out)
	slices.Sort(files)
	return slices.Compact(files), err
}
