package clients

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// name is our command's, and that of our entry in every client.
const name = "open-memex"

// Site is where clients are set up, and how they are to start us.
type Site struct {
	// Global chooses the user's own settings over the project's files.
	Global bool
	// Root is the top of the project, and Home the user's home directory.
	Root, Home string
	Program    Program
	// Flags follow every command of ours, such as a --namespace.
	Flags []string
	// Variables are those of our environment, for a client that passes on only the ones it is told.
	Variables []string
	// Backups is a private folder for copies of the files that we change.
	Backups string
}

// At returns s for the user's own settings, or for the project's files.
func (s Site) At(global bool) Site {
	s.Global = global
	return s
}

// InitCommand is what a user types to set up c at s.
func (s Site) InitCommand(c Client) string {
	if s.Global {
		return name + " init --client " + string(c) + " --global"
	}
	return name + " init --client " + string(c)
}

// Program is the running binary.
type Program struct {
	// Path is absolute. It is the one on PATH if that leads here, since a package
	// manager's link outlives the version that it points to.
	Path string
	// OnPath is set if our bare name starts this binary.
	OnPath bool
}

// ThisProgram finds the running binary.
func ThisProgram() (Program, error) {
	self, err := os.Executable()
	if err != nil {
		return Program{}, err
	}
	if found, err := exec.LookPath(name); err == nil {
		a, errA := os.Stat(found)
		b, errB := os.Stat(self)
		if errA == nil && errB == nil && os.SameFile(a, b) {
			return Program{Path: found, OnPath: true}, nil
		}
	}
	return Program{Path: self}, nil
}

// command is how a client that runs in a terminal starts us. A project's files
// are committed, so they never hold a path.
func (s Site) command(args ...string) []string {
	program := name
	if s.Global && !s.Program.OnPath {
		program = filepath.ToSlash(s.Program.Path)
	}
	return slices.Concat([]string{program}, args, s.Flags)
}

// editorCommand is command for a desktop program, whose PATH is not the shell's.
func (s Site) editorCommand(args ...string) []string {
	s.Program.OnPath = false
	return s.command(args...)
}

// pick returns a path below the project's top, or else the global one.
func (s Site) pick(inProject string, global ...string) string {
	if s.Global {
		return filepath.Join(global...)
	}
	return filepath.Join(s.Root, filepath.FromSlash(inProject))
}

// folder returns the folder that a variable names, or else one below the home directory.
func (s Site) folder(variable, inHome string) string {
	return cmp.Or(os.Getenv(variable), filepath.Join(s.Home, filepath.FromSlash(inHome)))
}

// startsUs reports whether a command line runs this program, wherever it is installed.
func startsUs(command, ours []string) bool {
	if len(command) == 0 {
		return false
	}
	program := strings.ReplaceAll(command[0], `\`, "/")
	base := strings.TrimSuffix(strings.ToLower(program[strings.LastIndexByte(program, '/')+1:]), ".exe")
	return command[0] == ours[0] || base == name && !strings.Contains(program, "/node_modules/")
}

// refreshed brings an installed command line up to date. Its flags stay, as the
// user may have chosen them; only a namespace that this run names is put in.
func refreshed(current, want []string) []string {
	if !slices.ContainsFunc(current, func(word string) bool { return strings.HasPrefix(word, "-") }) {
		return want
	}
	command := slices.Concat(want[:1], current[1:])
	named := slices.Index(want, "--namespace")
	if named < 0 {
		return command
	}
	if i := slices.Index(command, "--namespace"); i >= 0 {
		command = slices.Delete(command, i, min(i+2, len(command)))
	}
	return append(command, want[named:named+2]...)
}
