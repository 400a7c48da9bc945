package toolcall

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/anchor"
)

// Mention is the action of a Step for a path that a command, its output or a prompt names.
const Mention Action = "mention"

// Whatever a call holds, no more than this is looked at.
const (
	maxFileBytes = 1 << 20
	maxSteps     = 64
	// maxTypedPath is what systems allow. Each part of a path may cost a look at the disk.
	maxTypedPath = 4 << 10
	// MaxCalls and maxEditBytes are for all the calls of one event.
	MaxCalls     = 64
	maxEditBytes = 4 << 20
)

// Step is one thing that a call did. A write is an Edit of the whole file.
type Step struct {
	Action Action
	// Path starts from the top of the work tree. A Run has none.
	Path   string
	Folder bool
	// Unplaced marks a Mention of a file's name that leads to no file as it stands.
	Unplaced bool
	// Lines are those that were read or changed; zero if that is not known.
	Lines anchor.Span
	// Code is the text that was read or, of an edit, that was there before and is there now.
	Code string
	// Added are the lines that an edit put in the file and that were not there before.
	Added []Line
	// Command and Output are those of a Run.
	Command, Output string
}

// Line is a line of a file. Its Number is 0 if it could not be found there.
type Line struct {
	Number int
	Text   string
}

// Tree is the work tree in which calls are made. Both paths are absolute.
type Tree struct{ Root, Dir string }

// StepsOfAll is Steps for the calls of one event.
func (t Tree) StepsOfAll(calls []Call) (steps []Step) {
	edited := 0
	for _, c := range calls[:min(len(calls), MaxCalls)] {
		steps = append(steps, t.Steps(c)...)
		edited += len(c.Old) + len(c.New)
		if edited > maxEditBytes {
			break
		}
	}
	return steps
}

// Steps returns what a call did within the tree. It reads the files that the call names.
func (t Tree) Steps(c Call) []Step {
	if max(len(c.Path), len(c.Dir)) > maxTypedPath {
		return nil
	}
	t = t.in(c.Dir)
	var steps []Step
	switch {
	case c.Action == Run && isPatch(c.Command):
		steps = t.patch(c.Command, c.Failed)
	case c.Action == Run:
		steps = t.run(c)
	case c.Failed: // it changed nothing, but tells what the agent is after
		steps = t.mention(c.Path)
	case c.Action == Read:
		steps = t.read(c.Path, parseLines(c.Lines), c.Output)
	default:
		steps = t.edit(c)
	}
	return steps[:min(len(steps), maxSteps)]
}

// in returns t for an agent that has changed to dir.
func (t Tree) in(dir string) Tree {
	t.Dir = t.abs(dir)
	return t
}

func (t Tree) abs(path string) string {
	path = withDrive(path, filepath.VolumeName(t.Root))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(t.Dir, path)
}

// fromTop reports false for a path outside the tree.
func (t Tree) fromTop(path string) (string, bool) {
	full := t.abs(path)
	if !strings.HasPrefix(full, t.Root) { // the tree may be reached through a link, and Root is not
		if dir, err := filepath.EvalSymlinks(filepath.Dir(full)); err == nil {
			full = filepath.Join(dir, filepath.Base(full))
		}
	}
	relative, err := filepath.Rel(t.Root, full)
	ok := err == nil && filepath.IsLocal(relative) && relative != "." && len(relative) <= maxPathBytes
	return filepath.ToSlash(relative), ok
}

// text is empty for a file that is missing, huge or binary.
func (t Tree) text(path string) string {
	data, _, _ := memex.ReadRegular(filepath.Join(t.Root, path), maxFileBytes)
	if text := string(data); !strings.Contains(text, "\x00") {
		return text
	}
	return ""
}

func (t Tree) read(typed string, lines anchor.Span, output string) []Step {
	path, ok := t.fromTop(typed)
	if !ok {
		return nil
	}
	if info, err := os.Stat(filepath.Join(t.Root, path)); err == nil && info.IsDir() {
		return []Step{{Action: Mention, Path: path, Folder: true}}
	}
	code, lines := cut(t.text(path), lines)
	return []Step{{Action: Read, Path: path, Lines: lines, Code: cmp.Or(code, output)}}
}

// parseLines takes anything but a range for the whole file.
func parseLines(text string) anchor.Span {
	from, to, isRange := strings.Cut(text, "-")
	first, err := strconv.Atoi(strings.TrimSpace(from))
	if err != nil {
		return anchor.Span{}
	}
	last, err := strconv.Atoi(strings.TrimSpace(to))
	switch {
	case !isRange:
		last = first
	case err != nil:
		last = math.MaxInt32
	}
	return anchor.Span{First: max(1, first), Last: max(1, first, last)}
}

// cut returns some lines of text, and which of them there are. The zero Span asks for all.
func cut(text string, lines anchor.Span) (string, anchor.Span) {
	if text == "" {
		return "", lines
	}
	lines = anchor.Span{First: max(1, lines.First), Last: cmp.Or(lines.Last, math.MaxInt32)}
	start, end, number := 0, 0, 0
	for line := range strings.Lines(text) {
		if number == lines.Last {
			break
		}
		number++
		end += len(line)
		if number < lines.First {
			start = end
		}
	}
	lines.Last = max(lines.First, number)
	return text[start:end], lines
}
