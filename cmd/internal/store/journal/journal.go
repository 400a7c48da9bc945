// Package journal is what a conversation leaves on disk: its log, its brief, its
// trail and its digest.
package journal

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/memex"
)

const (
	logSuffix   = ".log.json"
	briefSuffix = ".brief.json"
	// maxTurns bounds a log. The first turns hold the goal and the last the outcome.
	maxTurns = 20
)

// Writer is the store's transaction.
type Writer interface {
	WriteJSON(path string, value any) error
	RemoveFile(path string)
}

// Journal is the path, less a suffix, of one session's files.
type Journal string

// Of returns the journal of a session in a work tree. Requests that may see
// different scopes never share one, whatever id they give.
func Of(dir, session, tree string, scope memex.Scope) Journal {
	return Journal(filepath.Join(dir, memex.ContentHash(string(scope)+"\x00"+tree+"\x00"+session)))
}

// All returns the journals in dir.
func All(dir string) []Journal { return Idle(dir, time.Time{}) }

// Idle returns the journals in dir that have not changed since a time; with the zero time, all.
func Idle(dir string, idleSince time.Time) []Journal {
	files, _ := os.ReadDir(dir) // no folder, no sessions
	var all, busy []Journal
	for _, file := range files {
		stem, suffix, _ := strings.Cut(file.Name(), ".")
		suffix = "." + suffix
		if suffix != logSuffix && suffix != briefSuffix {
			continue
		}
		j := Journal(filepath.Join(dir, stem))
		all = append(all, j)
		if info, err := file.Info(); !idleSince.IsZero() && (err != nil || info.ModTime().After(idleSince)) {
			busy = append(busy, j)
		}
	}
	return slices.DeleteFunc(slices.Compact(all), func(j Journal) bool { return slices.Contains(busy, j) })
}

// Log is the record of a session that has not ended.
type Log struct {
	Session string `json:"session"`
	// Tree is the work tree, and Scope what the session may see.
	Tree   string      `json:"tree"`
	Scope  memex.Scope `json:"scope"`
	SeenAt time.Time   `json:"seen_at"`
	Turns  []Turn      `json:"turns,omitempty"`
	// Saved were saved or confirmed.
	Saved []memex.ID `json:"saved,omitempty"`
	// Captures counts the memories that a rule saved unasked.
	Captures int `json:"captures,omitempty"`
}

// Turn is a prompt and the last answer to it, both masked and clipped.
type Turn struct {
	Prompt string `json:"prompt,omitempty"`
	Answer string `json:"answer,omitempty"`
	// OffRecord is set if the user asked that the turn not be saved.
	OffRecord bool `json:"off_record,omitempty"`
	// Personal are the personal memories that the prompt gave.
	Personal []memex.ID `json:"personal,omitempty"`
	// Discovered is set once an answer in the turn has given a capture.
	Discovered bool `json:"discovered,omitempty"`
}

// Begin adds a turn.
func (l *Log) Begin(turn Turn) {
	l.Turns = append(l.Turns, turn)
	if len(l.Turns) > maxTurns {
		l.Turns = slices.Delete(l.Turns, maxTurns/2, maxTurns/2+1)
	}
}

// Current returns the latest turn, and begins one if there is none.
func (l *Log) Current() *Turn {
	if len(l.Turns) == 0 {
		l.Begin(Turn{})
	}
	return &l.Turns[len(l.Turns)-1]
}

// NoteSaved records that the session saved a memory.
func (l *Log) NoteSaved(id memex.ID) {
	if !slices.Contains(l.Saved, id) {
		l.Saved = append(l.Saved, id)
	}
}

// Brief is what a session was told when it began. It outlives the log, since a
// client may resume the session and expect the same words.
type Brief struct {
	Text string `json:"text"`
	// Shown holds the content hash of each memory in Text.
	Shown map[memex.ID]string `json:"shown"`
}

// Log returns the log, if there is one.
func (j Journal) Log() (Log, bool) { return load[Log](string(j) + logSuffix) }

// Brief returns the brief, if there is one.
func (j Journal) Brief() (Brief, bool) { return load[Brief](string(j) + briefSuffix) }

// SaveLog replaces the log.
func (j Journal) SaveLog(w Writer, l Log) error { return w.WriteJSON(string(j)+logSuffix, l) }

// SaveBrief replaces the brief.
func (j Journal) SaveBrief(w Writer, b Brief) error { return w.WriteJSON(string(j)+briefSuffix, b) }

// RemoveLog deletes the log, if there is one.
func (j Journal) RemoveLog(w Writer) { w.RemoveFile(string(j) + logSuffix) }

// RemoveBrief deletes the brief, if there is one.
func (j Journal) RemoveBrief(w Writer) { w.RemoveFile(string(j) + briefSuffix) }

// load takes a damaged file for a missing one: the session goes on without its past.
func load[T any](path string) (value T, ok bool) {
	const limit = 4 << 20
	data, _, err := memex.ReadRegular(path, limit)
	if err != nil || json.Unmarshal(data, &value) != nil {
		return *new(T), false
	}
	return value, true
}
