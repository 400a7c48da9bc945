package show

import "github.com/open-memex/open-memex/memex"

// mostProblems is about a screenful.
const mostProblems = 20

// Failure prints an error and its next step.
func (p *Printer) Failure(failure *memex.Error) {
	p.Line("%s %s", red("error:"), failure.Message)
	p.Hint(failure.Hint)
}

// Warnings prints the first of the problems that stopped nothing.
func (p *Printer) Warnings(warnings []memex.Problem) {
	for _, w := range warnings[:min(mostProblems, len(warnings))] {
		p.Line("%s %s", yellow("warning:"), w.String())
		p.Hint(w.Hint)
	}
	if more := len(warnings) - mostProblems; more > 0 {
		p.Line("%s and %d more; `open-memex check` lists them", yellow("warning:"), more)
	}
}

func (p *Printer) firstProblems(problems []memex.Problem) {
	p.problems(problems[:min(mostProblems, len(problems))])
	if more := len(problems) - mostProblems; more > 0 {
		p.Line("and %d more; --json lists them all", more)
	}
}

// problems prints each with its severity and its hint.
func (p *Printer) problems(problems []memex.Problem) {
	for _, problem := range problems {
		p.Line("%s %s", severity(problem), problem.String())
		p.Hint(problem.Hint)
	}
}

func severity(problem memex.Problem) styled {
	if problem.Severity == memex.SeverityError {
		return red("error:")
	}
	return yellow("warning:")
}
