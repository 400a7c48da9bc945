package clients

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// A shell turns our command into a line for a client's hook. A project's hooks
// also run for teammates who lack the binary, so most lines look for it first.
// They print notice, which is JSON or empty, if it is missing.
type shell func(command []string, notice string) string

// installNotice is what a teammate without the binary reads, once a conversation.
const installNotice = "This project shares memories through open-memex, which is not on your PATH. " +
	"To install it, run this in a clone of open-memex: go install ./cmd/open-memex"

// anyShell does not look for the binary.
func anyShell(command []string, _ string) string { return commandLine(command) }

// commandLine quotes a command. A Windows path keeps its drive outside the quotes,
// the one form that cmd, PowerShell and Git Bash all take for a program.
func commandLine(command []string) string {
	drive, path, _ := strings.Cut(command[0], ":")
	if len(drive) != 1 || shellquote.Join(path) == path {
		return shellquote.Join(command...)
	}
	return fmt.Sprintf(`%s:"%s" %s`, drive, path, shellquote.Join(command[1:]...))
}

// posixShell ends in success whatever happens, since Copilot refuses a tool call if its hook fails.
func posixShell(command []string, notice string) string {
	missing := "exit 0"
	if notice != "" {
		missing = "{ echo '" + notice + "'; exit 0; }"
	}
	return fmt.Sprintf("command -v %s >/dev/null || %s; %s; exit 0",
		shellquote.Join(command[0]), missing, commandLine(command))
}

func powerShell(command []string, notice string) string {
	missing := "exit 0"
	if notice != "" {
		missing = "echo '" + notice + "'; exit 0"
	}
	return fmt.Sprintf("if (!(Get-Command '%s' -ErrorAction Ignore)) { %s }; %s; exit 0",
		strings.ReplaceAll(command[0], "'", "''"), missing, commandLine(command))
}

// eitherShell is for a client that has one line for sh and for Windows PowerShell,
// which share no test. PowerShell takes sh's part for a comment, and sh the rest.
func eitherShell(command []string, notice string) string {
	return "echo `# <#` >/dev/null; " + posixShell(command, notice) + " #> >$null; " + powerShell(command, notice)
}

// hookIn returns the words with which a hook's line starts us, or nil.
func hookIn(line string, ours []string) []string {
	for statement := range strings.SplitSeq(line, "; ") {
		words, _ := shellquote.Split(statement) // ours always splits
		if startsUs(words, ours) && slices.Contains(words, "hook") {
			return words
		}
	}
	return nil
}
