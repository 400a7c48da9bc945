package confedit

import "strings"

const (
	blanks = " \t"
	space  = " \t\r\n"
)

// splice replaces text[from:to], giving the new part the file's line ends.
func splice(text string, from, to int, with string) string {
	if strings.Contains(text, "\r\n") {
		with = strings.ReplaceAll(with, "\n", "\r\n")
	}
	return text[:from] + with + text[to:]
}

func lineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

// lineEnd returns the offset of the line break at or after at, or the end of text.
func lineEnd(text string, at int) int {
	rest, _, _ := strings.Cut(text[at:], "\n")
	return at + len(strings.TrimSuffix(rest, "\r"))
}

// previousLineEnd returns the offset of the line break before at, or 0.
func previousLineEnd(text string, at int) int {
	return len(strings.TrimSuffix(strings.TrimSuffix(text[:lineStart(text, at)], "\n"), "\r"))
}

// indentAt returns the indentation of the line that holds at.
func indentAt(text string, at int) string {
	line := text[lineStart(text, at):at]
	return line[:len(line)-len(strings.TrimLeft(line, blanks))]
}

func startsLine(text string, at int) bool {
	return lineStart(text, at)+len(indentAt(text, at)) == at
}

func endsLine(text string, at int) bool {
	return strings.Trim(text[at:lineEnd(text, at)], blanks) == ""
}
