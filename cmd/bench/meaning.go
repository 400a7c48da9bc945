package main

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/encoder"
	"github.com/open-memex/open-memex/cmd/internal/store/vectors"
	"github.com/open-memex/open-memex/index"
)

func (u *user) modelPath() string { return filepath.Join(u.home, "data", "model", "encoder") }

// takeModel gives the user the model, which is downloaded once in a run.
func (u *user) takeModel() error {
	l := u.lab
	if l.modelFile == "" {
		owner, err := l.newUser()
		if err != nil {
			return err
		}
		install := owner.memex("model", "install", l.model)
		install.Env = append(os.Environ(), install.Env...) // for the hub's address and certificates
		if _, err := output(install); err != nil {
			return err
		}
		l.modelFile = owner.modelPath()
	}
	return cmp.Or(os.MkdirAll(filepath.Dir(u.modelPath()), 0o750), os.Symlink(l.modelFile, u.modelPath()))
}

// meaningSuite times a whole search with the model beside one without.
func meaningSuite(l *lab) error {
	if l.model == "" {
		l.logf("meaning needs -model")
		return nil
	}
	l.table("A whole search with "+filepath.Base(l.model), "Memories", "`--words-only`", "With the model", "Ratio", "Peak memory")
	for _, size := range l.sizes {
		s, err := l.newStore(size)
		if err == nil {
			err = cmp.Or(s.takeModel(), s.fillVectors())
		}
		if err != nil {
			return err
		}
		times, err := interleave(l.rounds,
			func(round int) error { return answered(s.memex("search", "--words-only", s.query(round).question)) }, s.search)
		peak, peakErr := runWatched(s.memex("search", s.query(0).question))
		if err := cmp.Or(err, peakErr); err != nil {
			return err
		}
		l.row(thousands(size), duration(times[0]), duration(times[1]), ratio(times[1], times[0]), megabytes(peak))
	}
	return nil
}

// fillVectors gives a large store random ones, which take as long to search.
func (s *store) fillVectors() error {
	const mostEmbedded = 1000
	if len(s.memories) <= mostEmbedded {
		return answered(s.memex("reindex"))
	}
	model, err := encoder.Open(s.modelPath())
	indexes, globErr := filepath.Glob(filepath.Join(s.home, "data", "index", "project*"))
	if err := cmp.Or(err, globErr); err != nil {
		return err
	}
	dir := filepath.Join(s.home, "data", "vectors", filepath.Base(indexes[0]))
	file := vectors.File{Dir: dir, Model: model.Checksum(), Dimensions: model.Dimensions()}
	random, exact := rand.New(rand.NewPCG(5, 6)), make([]float32, file.Dimensions)
	for _, m := range s.memories {
		for i := range exact {
			exact[i] = float32(random.NormFloat64() / math.Sqrt(float64(len(exact))))
		}
		if err := file.Add(index.KeyOf(index.TextOf(m)), vectors.Of(exact), func() bool { return true }); err != nil {
			return err
		}
	}
	status, err := output(s.memex("model", "status"))
	if err == nil && !strings.Contains(status, " 0 pending") {
		err = fmt.Errorf("not every memory has a vector: %s", status)
	}
	return err
}
