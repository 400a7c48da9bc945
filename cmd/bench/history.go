package main

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/anchor"
)

// history is a real repository with memories that were true at one of its commits.
type history struct {
	// stem is the path of its files without their endings, and name that of its clone.
	stem, name string
	Cut        string
	memories   []memex.Memory
}

// histories returns those below DATA that have a file with that ending.
func (l *lab) histories(ending string) (all []history, err error) {
	if l.data == "" || l.repos == "" {
		return nil, nil
	}
	err = filepath.WalkDir(l.data+string(filepath.Separator), func(path string, _ fs.DirEntry, err error) error {
		stem, ok := strings.CutSuffix(path, ending)
		if err != nil || !ok {
			return err
		}
		var about []history
		if err := readLines(stem+".about.json", &about); err != nil || len(about) == 0 {
			return errors.Join(err, errors.New(stem+".about.json must name the cut"))
		}
		h := history{stem: stem, name: filepath.Base(stem), Cut: about[0].Cut}
		err = readLines(stem+".memories.jsonl", &h.memories)
		all = append(all, h)
		return err
	})
	return all, err
}

// atCut returns a user in a clone at the cut, with the memories published and anchored.
func (l *lab) atCut(h history) (*user, error) {
	u, err := l.newUser()
	if err != nil {
		return nil, err
	}
	origin, err := filepath.Abs(filepath.Join(l.repos, h.name))
	if err != nil {
		return nil, err
	}
	if err := u.git("clone", "-q", "--shared", "--no-checkout", origin, "clone"); err != nil {
		return nil, err
	}
	u.dir = filepath.Join(u.dir, "clone")
	if err := u.git("checkout", "-q", h.Cut); err != nil {
		return nil, err
	}
	commit, err := output(u.command("git", "rev-parse", "HEAD"))
	if err != nil {
		return nil, err
	}
	return u, u.publish(h.memories, commit)
}

// publish writes memories into the work tree, anchored to its code, which is that of commit.
func (u *user) publish(memories []memex.Memory, commit string) error {
	tree := anchor.NewTree(u.dir, nil)
	for _, m := range memories {
		m = m.Clone()
		m.ReviewState = memex.Published
		for i, typed := range m.Anchors {
			made, err := tree.Make(u.dir, typed.String())
			if err != nil {
				return err
			}
			made.Commit = commit[:12]
			m.Anchors[i] = made
		}
		if err := u.write(m); err != nil {
			return err
		}
	}
	return nil
}
