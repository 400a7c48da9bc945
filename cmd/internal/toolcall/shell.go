package toolcall

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/memex/anchor"
)

const (
	maxCommandBytes = 64 << 10
	// maxParsedDepth is the brackets that a command may open, since the parser recurses into each.
	maxParsedDepth = 500
	// maxListed is the most files in a command's output that still say where the work is.
	maxListed = 5
)

func (t Tree) run(c Call) []Step {
	command, _ := textutil.Clip(c.Command, maxCommandBytes)
	sh := shell{Tree: t}
	sh.script(command)
	run := Step{Action: Run, Command: command}
	if sh.others > 0 || c.Failed || len(sh.steps) == 0 { // else it is only the text of the files
		run.Output = excerpt(c.Output)
	}
	steps := append([]Step{run}, sh.steps...)
	listed := sh.Mentions(run.Output)
	if !c.Failed && len(Paths(listed)) > maxListed {
		listed = nil
	}
	for _, s := range slices.Concat(sh.Mentions(strings.Join(sh.words, " ")), listed) {
		if s.Lines.First > 0 || !slices.Contains(Paths(steps), s.Path) {
			steps = append(steps, s)
		}
	}
	return steps
}

// Paths returns the files and folders of steps, each once.
func Paths(steps []Step) (paths []string) {
	for _, s := range steps {
		if s.Path != "" && !slices.Contains(paths, s.Path) {
			paths = append(paths, s.Path)
		}
	}
	return paths
}

// shell follows a command line far enough to see which files it reads and writes.
type shell struct {
	Tree
	steps []Step
	// others counts the programs that do something else, and words are their arguments.
	others int
	words  []string
}

func (sh *shell) script(command string) {
	var file *syntax.File
	if strings.Count(command, "(")+strings.Count(command, "{") <= maxParsedDepth {
		file, _ = syntax.NewParser().Parse(strings.NewReader(command), "") // it may be for another shell
	}
	if file == nil || len(file.Stmts) == 0 {
		sh.others++
		sh.words = append(sh.words, command)
		return
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		if statement, ok := node.(*syntax.Stmt); ok {
			sh.statement(statement)
		}
		return len(sh.steps) < maxSteps
	})
}

func (sh *shell) statement(s *syntax.Stmt) {
	var written, text string
	for _, r := range s.Redirs {
		switch {
		case r.Hdoc != nil:
			text = literal(r.Hdoc.Parts)
		case r.N == nil && (r.Op == syntax.RdrOut || r.Op == syntax.AppOut):
			written = literal(r.Word.Parts)
		}
	}
	call, ok := s.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) == 0 {
		return
	}
	args := make([]string, len(call.Args))
	for i, word := range call.Args {
		args[i] = literal(word.Parts)
	}
	program, args := path.Base(args[0]), args[1:]
	switch {
	case program == "tee" && len(args) > 0:
		written = args[len(args)-1]
	case program == "echo" || program == "printf":
		text = strings.Join(args, " ")
	case program != "cat": // what other programs print is a log or a build, not the agent's writing
		written = ""
	}
	if written != "" {
		sh.steps = append(sh.steps, sh.edit(Call{Action: Edit, Path: written, New: text})...)
		return
	}
	sh.program(program, args)
}

func (sh *shell) program(name string, args []string) {
	switch name {
	case "cd":
		sh.Tree = sh.in(strings.Join(args, " "))
	case "bash", "sh", "zsh":
		if len(args) == 2 && strings.HasSuffix(args[0], "c") {
			sh.script(args[1])
			return
		}
		sh.other(args)
	case "cat", "nl", "bat", "less", "Get-Content":
		sh.reads(args, anchor.Span{})
	case "head":
		sh.reads(args, anchor.Span{First: 1, Last: cmp.Or(count(args), 10)})
	case "sed":
		sh.sed(args)
	default:
		sh.other(args)
	}
}

func (sh *shell) other(args []string) {
	sh.others++
	sh.words = append(sh.words, args...)
}

func (sh *shell) reads(args []string, lines anchor.Span) {
	for _, file := range sh.files(args) {
		sh.steps = append(sh.steps, sh.read(file, lines, "")...)
	}
}

func (sh *shell) sed(args []string) {
	files := sh.files(args)
	if slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-i") || arg == "--in-place" }) {
		for _, file := range files {
			sh.steps = append(sh.steps, sh.edit(Call{Action: Edit, Path: file})...)
		}
		return
	}
	var lines anchor.Span
	for _, arg := range args {
		if printed, ok := strings.CutSuffix(arg, "p"); ok && lines.First == 0 {
			lines = parseLines(strings.Replace(printed, ",", "-", 1))
		}
	}
	if last := len(sh.steps) - 1; len(files) == 0 && last >= 0 && sh.steps[last].Action == Read { // nl FILE | sed
		sh.steps[last].Code, sh.steps[last].Lines = cut(sh.steps[last].Code, lines)
	}
	sh.reads(files, lines)
}

// files returns the arguments that name a file of the tree.
func (sh *shell) files(args []string) []string {
	return slices.DeleteFunc(slices.Clone(args[:min(len(args), maxSteps)]), func(arg string) bool {
		step, ok := sh.existing(arg)
		return !ok || step.Folder
	})
}

// count returns the number of -n 40, -n40 or -40, or else 0.
func count(args []string) int {
	for _, arg := range args {
		if n, err := strconv.Atoi(strings.TrimLeft(arg, "-n")); err == nil {
			return n
		}
	}
	return 0
}

// literal returns a word without its quotes. What the shell would expand reads as a $.
func literal(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(part.Value)
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(literal(part.Parts))
		default:
			text.WriteString("$")
		}
	}
	return text.String()
}
