package check

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/redact"
)

// readRepo returns the repository's memory files, and what kept any from being read.
func readRepo(ws *store.Workspace, redactor *redact.Redactor) (folder, []memex.Problem, error) {
	dir, files := ws.Source(memex.InRepo), folder{}
	entries, err := os.ReadDir(dir.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	var problems []memex.Problem
	for _, entry := range entries {
		name := entry.Name()
		f := file{File: memex.File{Path: filepath.Join(dir.Path, name)}}
		stem, ok := memex.Stem(name)
		if !ok {
			problems = append(problems, strayFile(f, name)...)
			continue
		}
		if f.data, _, err = memex.ReadRegular(f.Path, memex.MaxFileBytes); err == nil {
			var parsed memex.File
			if parsed, err = dir.Parse(name, f.data); err == nil {
				f.File = parsed
			}
		}
		if err != nil {
			p := memex.ProblemOf(f.Path, err)
			p.Message, _ = redactor.Mask(p.Message) // it may quote the file, and go to a public log
			problems = append(append(problems, p), rawSecrets(f, redactor)...)
		}
		if _, taken := files[memex.ID(stem)]; !taken || err == nil {
			files[memex.ID(stem)] = f
		}
	}
	return files, problems, nil
}

// readPrivate returns the private memories, and the files that cannot be read.
func readPrivate(ws *store.Workspace) ([]memex.File, []memex.Problem, error) {
	sources, err := ws.Sources(memex.Both)
	if err != nil {
		return nil, nil, err
	}
	var problems []memex.Problem
	var private []memex.File
	for _, dir := range sources {
		if dir.Tracked {
			continue
		}
		files, unreadable, err := dir.ReadAll()
		if err != nil {
			return nil, nil, err
		}
		private = append(private, files...)
		problems = append(problems, unreadable...)
	}
	return private, problems, nil
}

// unmerged names the conflicts that left no markers, such as a deletion against a change.
func unmerged(ctx context.Context, ws *store.Workspace, files folder) []memex.Problem {
	if !ws.Project.InRepo {
		return nil
	}
	conflicts, err := gitsync.Open(ws.Project.Root).Unmerged(ctx, ws.Settings.MemoryDir)
	if err != nil {
		ws.Warn(memex.Explain(err).Hint, "cannot look for unfinished merges: %v", err)
	}
	var problems []memex.Problem
	for _, c := range conflicts {
		if f := files[idOf(c.Path)]; f.ID != "" {
			problems = append(problems, f.errorf(1, "run `open-memex resolve`, or `git add` the file if it is right as it is", "git has not finished merging this file"))
		}
	}
	return problems
}

// idOf returns the id of a memory file's path in git, or "" for another file.
func idOf(gitPath string) memex.ID {
	id, _ := rules.IDOf(gitPath)
	return id
}
