package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/typed"
)

// dataset is NAME.memories.jsonl with NAME.questions.jsonl.
type dataset struct {
	// lines are the memories as the file has them.
	lines     []object
	memories  []memex.Memory
	questions []question
}

type question struct {
	Query string
	Files []string
	// Evidence is groups of interchangeable ids; none if the store holds no answer.
	Evidence [][]string
}

func (q question) answerable() bool { return len(q.Evidence) > 0 }

// answeredBy reports whether the first of ids is evidence.
func (q question) answeredBy(ids []string) bool {
	return len(ids) > 0 && slices.Contains(slices.Concat(q.Evidence...), ids[0])
}

// readDatasets returns the datasets below root, by folder.
func readDatasets(root string) (map[string][]dataset, error) {
	folders := map[string][]dataset{}
	err := filepath.WalkDir(root+string(filepath.Separator), func(path string, _ fs.DirEntry, err error) error {
		stem, ok := strings.CutSuffix(path, ".memories.jsonl")
		if err != nil || !ok {
			return err
		}
		if _, err := os.Stat(stem + ".questions.jsonl"); err != nil {
			return nil //nolint:nilerr // it is for another suite
		}
		var d dataset
		if err := errors.Join(readLines(path, &d.lines), readLines(path, &d.memories), readLines(stem+".questions.jsonl", &d.questions)); err != nil {
			return err
		}
		folder, err := filepath.Rel(root, filepath.Dir(path))
		if folder == "." {
			folder = filepath.Base(root)
		}
		folder = filepath.ToSlash(folder)
		folders[folder] = append(folders[folder], d)
		return err
	})
	if err == nil && len(folders) == 0 {
		err = fmt.Errorf("%s holds no NAME.memories.jsonl", root)
	}
	return folders, err
}

func readLines[T any](path string, into *[]T) error {
	data, err := os.ReadFile(path)
	if err == nil {
		data, err = typed.Text(data)
	}
	for decoder := json.NewDecoder(bytes.NewReader(data)); err == nil && decoder.More(); {
		var item T
		err = decoder.Decode(&item)
		*into = append(*into, item)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
