package capture

import (
	"strings"
	"unicode"
)

// language is the wording that the rules look for.
type language struct {
	// leadIn is the small talk before a clause: "ok, also".
	leadIn pattern
	// question and order match the start of a clause that asks or commands.
	question, order wording
	// task wants a piece of work done, wherever in a sentence it stands.
	task wording
	// trouble reports that something is going wrong.
	trouble wording
	// lasting says that a sentence reaches beyond the task: "from now on".
	lasting wording
	// here says that it holds for the whole project: "in this repo".
	here wording
	// passing says that it does not: it is for now, a guess, or somebody else's.
	passing wording
	// pointing needs the conversation to be understood: "this function".
	pointing wording
	// personal speaks of the user, or of how to talk to them.
	personal wording
	// discovery tells, in an answer, what the cause of a fault was.
	discovery wording
	// signs are the language's further ones; see weigh.
	signs []sign
	// shortest is the fewest characters that make a statement.
	shortest int
}

func languageOf(text string) *language {
	if strings.ContainsFunc(text, isHan) {
		return chinese()
	}
	return english()
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }
