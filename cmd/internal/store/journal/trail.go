package journal

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/recall"
	"github.com/open-memex/open-memex/cmd/internal/store/lock"
	"github.com/open-memex/open-memex/memex"
)

// Trail is what a conversation was shown and why, and the evidence for more. It
// outlives the conversation, and holds no text of a memory, a prompt or a tool call.
type Trail struct {
	Client string      `json:"client,omitempty"`
	Scope  memex.Scope `json:"scope"`
	Branch string      `json:"branch,omitempty"`
	SeenAt time.Time   `json:"seen_at"`
	// Withdrawal is the store's LastWithdrawal when the conversation began.
	Withdrawal string `json:"withdrawal,omitempty"`
	// Edited are paths from the top of the work tree, the latest last.
	Edited []string `json:"edited,omitempty"`
	// Agents has the main agent under "", and each subagent under its id.
	Agents map[string]*Agent `json:"agents"`
}

// Agent is one model's part in a conversation.
type Agent struct {
	SeenAt time.Time `json:"seen_at"`
	Shown  []Shown   `json:"shown,omitempty"`
	// Told stands for the warnings that are given only once.
	Told []string `json:"told,omitempty"`
	// Spent is what it was given since its budget was renewed, and Given in all, in bytes.
	Spent    int         `json:"spent"`
	Given    int         `json:"given"`
	Evidence []byte      `json:"evidence,omitempty"`
	Task     recall.Task `json:"task,omitempty"`
	AtWork   bool        `json:"at_work,omitempty"`
}

// Shown is a memory that an agent was given.
type Shown struct {
	ID memex.ID `json:"id"`
	// At is the moment: brief, prompt, read, edit, write or run.
	At  string `json:"at"`
	Why string `json:"why"`
	// Lapsed is set once a compaction has taken it out of the agent's context.
	Lapsed bool `json:"lapsed,omitempty"`
}

// AtBrief is the moment of what a conversation begins with.
const AtBrief = "brief"

// Knows reports whether a memory is in the agent's context.
func (a *Agent) Knows(id memex.ID) bool {
	return slices.ContainsFunc(a.Shown, func(s Shown) bool { return s.ID == id && !s.Lapsed })
}

// Note records that a memory is now in the agent's context.
func (a *Agent) Note(s Shown) {
	if i := slices.IndexFunc(a.Shown, func(earlier Shown) bool { return earlier.ID == s.ID }); i >= 0 {
		a.Shown[i].Lapsed = false
	} else {
		a.Shown = append(a.Shown, s)
	}
}

// Spend charges a text to the agent's budget, and returns it.
func (a *Agent) Spend(text string) string {
	a.Spent += len(text)
	a.Given += len(text)
	return text
}

// Once reports true the first time that it is given these parts.
func (a *Agent) Once(parts ...string) bool {
	const most = 500
	key := memex.ContentHash(strings.Join(parts, "\n"))[:8]
	if slices.Contains(a.Told, key) {
		return false
	}
	a.Told = append(a.Told[max(0, len(a.Told)-most):], key)
	return true
}

// NoteEdit records that a file was edited.
func (t *Trail) NoteEdit(path string) {
	const most = 300
	t.Edited = slices.DeleteFunc(t.Edited, func(earlier string) bool { return earlier == path })
	t.Edited = append(t.Edited[max(0, len(t.Edited)-most):], path)
}

// Everything returns what any of the agents was shown, each memory once.
func (t Trail) Everything() []Shown {
	var all Agent
	for _, name := range slices.Sorted(maps.Keys(t.Agents)) {
		for _, s := range t.Agents[name].Shown {
			all.Note(s)
		}
	}
	return all.Shown
}

// prune drops the subagent that has been silent longest, since every tool call reads them all.
func (t *Trail) prune() {
	const most = 12
	if len(t.Agents) > most {
		subagents := slices.DeleteFunc(slices.Collect(maps.Keys(t.Agents)), func(name string) bool { return name == "" })
		delete(t.Agents, slices.MinFunc(subagents, func(a, b string) int { return t.Agents[a].SeenAt.Compare(t.Agents[b].SeenAt) }))
	}
}

func trailDir(dir string) string { return filepath.Join(dir, "trails") }

func (j Journal) trailPath() string {
	return filepath.Join(trailDir(filepath.Dir(string(j))), filepath.Base(string(j))+".json")
}

// Trail returns the trail, which is empty if there is none.
func (j Journal) Trail() Trail { return loadTrail(j.trailPath()) }

func loadTrail(path string) Trail {
	t, _ := load[Trail](path)
	if t.Agents == nil {
		t.Agents = map[string]*Agent{}
	}
	maps.DeleteFunc(t.Agents, func(_ string, a *Agent) bool { return a == nil })
	return t
}

// Follow changes the trail under a lock that only hooks take. It does not wait for
// the disk: a trail that is lost costs no more than a memory shown twice.
func (j Journal) Follow(ctx context.Context, change func(*Trail)) error {
	path := j.trailPath()
	release, err := lock.Take(ctx, filepath.Join(filepath.Dir(path), "lock"))
	if err != nil {
		return err
	}
	defer release()
	t := loadTrail(path)
	change(&t)
	t.prune()
	data, err := json.Marshal(t)
	if err != nil {
		return err
	}
	// Written over the old one: ext4 waits for the disk when a file is emptied or replaced.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Truncate(int64(len(data))), file.Close())
}

// KeptTrails is the number of conversations that a project remembers.
const KeptTrails = 100

// Trails returns the trails in dir, the latest first.
func Trails(dir string) (trails []Trail) {
	for _, path := range trailPaths(dir) {
		if t := loadTrail(path); len(t.Agents) > 0 {
			trails = append(trails, t)
		}
	}
	slices.SortStableFunc(trails, func(a, b Trail) int { return b.SeenAt.Compare(a.SeenAt) })
	return trails
}

// DropOldTrails keeps the latest KeptTrails in dir.
func DropOldTrails(w Writer, dir string) {
	paths := trailPaths(dir)
	for _, path := range paths[min(len(paths), KeptTrails):] {
		w.RemoveFile(path)
	}
}

func trailPaths(dir string) []string {
	files, _ := os.ReadDir(trailDir(dir)) // no folder, no trails
	changed := map[string]int64{}
	for _, file := range files {
		if info, err := file.Info(); err == nil && filepath.Ext(file.Name()) == ".json" {
			changed[filepath.Join(trailDir(dir), file.Name())] = info.ModTime().UnixNano()
		}
	}
	return slices.SortedFunc(maps.Keys(changed), func(a, b string) int { return cmp.Compare(changed[b], changed[a]) })
}
