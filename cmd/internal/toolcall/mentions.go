package toolcall

import (
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/open-memex/open-memex/memex/anchor"
)

const maxPathBytes = 512

// PathsIn yields the words of text that look like paths, each with the line that
// follows it as in pay/retry.go:40 or "pay/retry.py", line 40. That may be 0.
func PathsIn(text string) iter.Seq2[string, int] {
	inPath := func(r rune) bool {
		return unicode.IsLetter(r) && r < 0x2e80 || unicode.IsDigit(r) || strings.ContainsRune(`_@.+-/\`, r)
	}
	return func(yield func(string, int) bool) {
		for rest := text; rest != ""; {
			rest = strings.TrimLeftFunc(rest, func(r rune) bool { return !inPath(r) })
			after := strings.TrimLeftFunc(rest, inPath)
			word := strings.TrimLeft(strings.TrimRight(rest[:len(rest)-len(after)], "."), "@")
			rest = after
			if len(word) > maxPathBytes || !strings.ContainsAny(word, `./\`) || !strings.ContainsFunc(word, unicode.IsLetter) {
				continue
			}
			if !yield(path.Clean(strings.ReplaceAll(word, `\`, "/")), lineAfter(after)) {
				return
			}
		}
	}
}

func lineAfter(text string) int {
	for _, lead := range []string{":", `", line `, "(", "#L"} {
		if rest, ok := strings.CutPrefix(text, lead); ok {
			digits := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
			return parseLines(rest[:digits]).First
		}
	}
	return 0
}

// Mentions returns the files and folders of the tree that a prompt or an output names.
func (t Tree) Mentions(text string) (steps []Step) {
	const maxLookups = 4 * maxSteps
	found := map[string][]Step{}
	for word, line := range PathsIn(text) {
		known, seen := found[word]
		if !seen {
			known = t.mention(word)
			found[word] = known
		}
		if len(known) > 0 && (!seen || line > 0) {
			step := known[0]
			step.Lines = anchor.Span{First: line, Last: line}
			steps = append(steps, step)
		}
		if len(found) == maxLookups || len(steps) == maxSteps {
			break
		}
	}
	return steps
}

// mention also tries the ends of a path, since a trace may come from another machine.
func (t Tree) mention(word string) []Step {
	step, ok := t.existing(word)
	for rest, more := word, true; !ok && more; {
		step, ok = t.existing(filepath.Join(t.Root, rest))
		_, rest, more = strings.Cut(rest, "/")
		more = more && strings.Contains(rest, "/") // a bare name is too easily another project's
	}
	if !ok && !filepath.IsAbs(word) && path.Ext(word) != "" {
		step, ok = Step{Action: Mention, Path: path.Base(word), Unplaced: true}, true
	}
	if !ok {
		return nil
	}
	return []Step{step}
}

func (t Tree) existing(word string) (Step, bool) {
	fromTop, ok := t.fromTop(word)
	if !ok {
		return Step{}, false
	}
	info, err := os.Stat(filepath.Join(t.Root, fromTop))
	return Step{Action: Mention, Path: fromTop, Folder: err == nil && info.IsDir()}, err == nil
}

// excerpt returns what tells most of an output: how it starts, how it ends, and the lines between that report trouble.
func excerpt(output string) string {
	const edge, troubleBytes, searched = 768, 1536, 256 << 10
	if len(output) <= 2*edge+troubleBytes {
		return output
	}
	middle := output[edge : len(output)-edge]
	if len(middle) > searched {
		middle = middle[:searched/2] + middle[len(middle)-searched/2:]
	}
	var trouble strings.Builder
	for _, sign := range []string{"panic", "FAIL", "ERR", "rror", "xception", "atal", "failed"} {
		for rest, lines := middle, 0; lines < 4 && trouble.Len() < troubleBytes; lines++ {
			before, after, found := strings.Cut(rest, sign)
			if !found {
				break
			}
			before = before[max(0, len(before)-100):]
			line, _, _ := strings.Cut(after[:min(len(after), 200)], "\n")
			trouble.WriteString(before[strings.LastIndexByte(before, '\n')+1:] + sign + line + "\n")
			rest = after[len(line):]
		}
	}
	return output[:edge] + "\n" + trouble.String() + output[len(output)-edge:]
}
