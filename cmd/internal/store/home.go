package store

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/durable"
)

// dataDir returns the user's data directory as it was given. It need not exist, and may be relative.
func (c Config) dataDir() (string, error) {
	given := cmp.Or(c.Home, c.Getenv("OPEN_MEMEX_HOME"))
	rest, fromHome := cutTilde(given)
	appData, xdg := c.Getenv("APPDATA"), c.Getenv("XDG_DATA_HOME")
	switch {
	case given != "" && !fromHome:
		return given, nil
	case fromHome:
	case appData != "" && runtime.GOOS == "windows":
		return filepath.Join(appData, "open-memex"), nil
	case filepath.IsAbs(xdg):
		return filepath.Join(xdg, "open-memex"), nil
	default:
		rest = filepath.Join(".local", "share", "open-memex")
	}
	if c.userHome() == "" {
		return "", memex.Errorf(memex.CodeFailed, "there is no data directory, since $HOME is not defined").
			WithHint("set OPEN_MEMEX_HOME to the full path of a folder for your memories")
	}
	return filepath.Join(c.userHome(), rest), nil
}

// cutTilde does a shell's work, since a client's JSON configuration passes through none.
func cutTilde(path string) (rest string, found bool) {
	rest, found = strings.CutPrefix(path, "~")
	return rest, found && (rest == "" || os.IsPathSeparator(rest[0]))
}

func (c Config) userHome() string {
	if runtime.GOOS == "windows" {
		return c.Getenv("USERPROFILE")
	}
	return c.Getenv("HOME")
}

// HomeProblems are the warnings about where the data directory lies.
func (w *Workspace) HomeProblems() []memex.Problem { return w.homeProblems }

// guardHome keeps the data directory, which is known as given, from git.
func (w *Workspace) guardHome(given string) error {
	home := w.Paths.Home
	if typed := w.Getenv("OPEN_MEMEX_HOME"); strings.HasPrefix(typed, "~") && filepath.IsAbs(given) {
		w.rescueLiteralHome(typed)
	}
	if filepath.IsAbs(given) {
		// A repository of the user's whole home holds the default one, and is their own affair.
		if w.Project.InRepo && !within(w.Project.Root, w.Paths.UserHome) && within(w.Project.Root, home) && !within(home, w.Dir) {
			return hideFromGit(home)
		}
		return nil
	}
	const repair = "set OPEN_MEMEX_HOME to a full path outside your projects, such as ~/open-memex"
	if within(home, w.Dir) || exists(filepath.Join(home, ".git")) || hasOwnIgnoreRules(home) {
		return memex.Errorf(memex.CodeUsage, "the data directory %q is a folder of your own work, where git would see private memories", given).
			WithHint("%s, and move there the memories folder that %s may have", repair, home)
	}
	w.warnOfHome(repair+", and move "+home+" there", "the data directory %q depends on the working directory, so each folder gets other memories", given)
	return hideFromGit(home)
}

// rescueLiteralHome names the folder called ~ that the first release made.
func (w *Workspace) rescueLiteralHome(typed string) {
	for _, dir := range []string{w.Dir, w.Project.Root} {
		if stray := filepath.Join(dir, typed); exists(filepath.Join(stray, string(MemoryArea))) {
			w.warnOfHome("move what it holds to "+w.Paths.Home, "%s has memories from a time when ~ was not expanded", stray)
			_ = hideFromGit(stray) // the warning is given either way
			return
		}
	}
}

func (w *Workspace) warnOfHome(hint, format string, args ...any) {
	w.Warn(hint, format, args...)
	warnings := w.Warnings()
	w.homeProblems = append(w.homeProblems, warnings[len(warnings)-1])
}

const ignoreAll = "# open-memex keeps private memories here. Empty this file to let git see them.\n*\n"

func hasOwnIgnoreRules(dir string) bool {
	rules, _ := os.ReadFile(filepath.Join(dir, ".gitignore")) // none, then
	return len(rules) > 0 && string(rules) != ignoreAll && strings.TrimSpace(string(rules)) != "*"
}

// hideFromGit passes over a folder that cannot be written, since nothing gets into that.
func hideFromGit(dir string) error {
	path := filepath.Join(dir, ".gitignore")
	if exists(path) {
		return nil
	}
	if err := durable.Write(path, []byte(ignoreAll), durable.Private); !errors.Is(err, os.ErrPermission) {
		return err
	}
	return nil
}

// within reports whether path is dir, or lies below it, by whatever links either is reached.
func within(dir, path string) bool {
	want, err := os.Stat(dir)
	for ; err == nil && path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && os.SameFile(want, info) {
			return true
		}
	}
	return false
}
