package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/encoder"
	"github.com/open-memex/open-memex/internal/osfile"
	"github.com/open-memex/open-memex/memex/durable"
)

// ModelPath is the file of the embedding model, which all namespaces share.
func (p Paths) ModelPath() string { return filepath.Join(p.Home, "model", "encoder") }

// openModel is the model as a Store last found it.
type openModel struct {
	*encoder.Model
	file fs.FileInfo
	err  error
}

// InstalledModel returns nil if there is none.
func (w *Workspace) InstalledModel() (*encoder.Model, error) {
	return w.store.modelAt(w.Paths.ModelPath())
}

func (s *Store) modelAt(path string) (*encoder.Model, error) {
	file, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	s.modelMu.Lock()
	defer s.modelMu.Unlock()
	if last := s.model.file; last == nil || !os.SameFile(last, file) || !last.ModTime().Equal(file.ModTime()) {
		s.model = openModel{file: file}
		s.model.Model, s.model.err = encoder.Open(path)
	}
	return s.model.Model, s.model.err
}

// model returns nil if searches go by words alone. Only doctor speaks of a damaged one.
func (w *Workspace) model() *encoder.Model {
	if !w.Settings.Model {
		return nil
	}
	m, _ := w.InstalledModel()
	return m
}

// ByMeaning reports whether searches use a model.
func (w *Workspace) ByMeaning() bool { return w.model() != nil }

// SaveModel replaces the model with what encoder.Convert made, whole or not at all.
func (w *Workspace) SaveModel(data []byte) error {
	if err := w.Access.Writable(); err != nil {
		return err
	}
	return errors.Join(durable.Sweep(filepath.Dir(w.Paths.ModelPath())), durable.Write(w.Paths.ModelPath(), data, durable.Private))
}

// RemoveModel deletes the model, and the vectors of every space.
func (w *Workspace) RemoveModel() error {
	if err := w.Access.Writable(); err != nil {
		return err
	}
	err := osfile.RemoveAll(filepath.Dir(w.Paths.ModelPath()))
	for _, space := range w.spaces() {
		err = errors.Join(err, osfile.RemoveAll(filepath.Join(space.Paths.Data, string(vectorArea))))
	}
	return err
}
