package survey

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/doubt"
	"github.com/open-memex/open-memex/cmd/internal/store/memo"
	"github.com/open-memex/open-memex/memex"
)

// Losses are the terms that have gone, by memory.
type Losses map[memex.ID][]Loss

// Loss is a term that has gone.
type Loss struct {
	Term key
	// Was is a file that had it, in its text or else in its path.
	Was    string
	InText bool
}

func (s Site) lossesFile() string { return filepath.Join(s.Cache, "losses") }

// Remembered returns what the last survey found. It reads one small file.
func (s Site) Remembered() Losses { return memo.Load[Losses](s.lossesFile()) }

func lossesOf(questions []question, answers map[key]string) Losses {
	losses := Losses{}
	for _, q := range questions {
		if was := answers[q.key]; was != "" {
			losses[q.subject.ID] = append(losses[q.subject.ID], Loss{keyOf(q.term), was, q.inText})
		}
	}
	return losses
}

// Signs returns those of terms that are among the losses. One that is back in
// its old place, as after a revert or on another branch, is left out.
func (s Site) Signs(losses []Loss, terms []doubt.Term) []doubt.Sign {
	var signs []doubt.Sign
	for _, t := range terms {
		lost := func(l Loss) bool { return l.Term == keyOf(t) && !s.isBack(l, t) }
		if slices.ContainsFunc(losses, lost) {
			signs = append(signs, doubt.Sign{Term: t})
		}
	}
	return signs
}

func (s Site) isBack(l Loss, t doubt.Term) bool {
	if l.InText {
		return len(doubt.NewLexicon([]doubt.Term{t}).In(l.Was, s.read(l.Was))) > 0
	}
	return s.exists(l.Was)
}

func (s Site) exists(path string) bool {
	_, err := os.Lstat(filepath.Join(s.Root, path))
	return err == nil
}
