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

// Lost returns where a term was, if it is among the losses. One that is back
// there, as after a revert or on another branch, is not lost.
func (s Site) Lost(losses []Loss, t doubt.Term) (Loss, bool) {
	i := slices.IndexFunc(losses, func(l Loss) bool { return l.Term == keyOf(t) && !s.isBack(l, t) })
	if i < 0 {
		return Loss{}, false
	}
	return losses[i], true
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
