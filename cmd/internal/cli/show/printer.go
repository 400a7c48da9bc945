// Package show prints the results of operations for people. Each exported
// function of a request and a result is named by an entry of the catalog.
package show

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"

	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/memex"
)

// Printer writes text for people. Everything that passes through it is made
// safe for a terminal; only a style adds an escape sequence.
type Printer struct {
	Colour bool
	// Short, if set, shortens the ids in lists.
	Short func(memex.ID) string
	out   io.Writer
	// notes and flush are set while a result is printed.
	notes io.Writer
	flush func() error
}

// New returns a Printer that writes at once.
func New(out io.Writer) *Printer {
	return &Printer{out: out, Colour: takesEscapes(out) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// Result prints through render, and reports whether out took it all.
func Result(out, notes io.Writer, render func(*Printer)) error {
	buffered := bufio.NewWriter(out)
	render(&Printer{Colour: New(out).Colour, out: buffered, notes: notes, flush: buffered.Flush})
	return buffered.Flush()
}

// Notes prints what is not the result, to standard error.
func (p *Printer) Notes() *Printer {
	_ = p.flush() // to keep the order; Result reports a failure
	return New(p.notes)
}

// IsTerminal reports whether a stream is one.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// styled is text with a look, as an argument of Printer.Line and Printer.Text.
type styled struct{ code, text string }

func bold(text any) styled   { return styled{"1", fmt.Sprint(text)} }
func dim(text any) styled    { return styled{"2", fmt.Sprint(text)} }
func red(text any) styled    { return styled{"31", fmt.Sprint(text)} }
func green(text any) styled  { return styled{"32", fmt.Sprint(text)} }
func yellow(text any) styled { return styled{"33", fmt.Sprint(text)} }
func cyan(text any) styled   { return styled{"36", fmt.Sprint(text)} }

// Line is text with a line end.
func (p *Printer) Line(format string, args ...any) { p.Text(format+"\n", args...) }

// Text formats as fmt.Printf does.
func (p *Printer) Text(format string, args ...any) {
	shown := make([]any, len(args))
	for i, arg := range args {
		shown[i] = argument{arg, p.Colour}
	}
	_, _ = fmt.Fprintf(p.out, format, shown...) // Result learns of a failure when it flushes
}

// Hint prints the next step, if there is one.
func (p *Printer) Hint(step string) {
	if step != "" {
		p.Line("%s %s", dim("hint:"), step)
	}
}

// argument formats a value, and only then makes it safe and colours it, so
// that widths such as %-10s come out right.
type argument struct {
	value  any
	colour bool
}

func (a argument) Format(state fmt.State, verb rune) {
	style, isStyled := a.value.(styled)
	if isStyled {
		a.value = style.text
	}
	text := ReplaceControls(fmt.Sprintf(fmt.FormatString(state, verb), a.value), func(r rune) string {
		return strings.Trim(strconv.QuoteRuneToASCII(r), "'")
	})
	if isStyled && a.colour && text != "" {
		text = "\x1b[" + style.code + "m" + text + "\x1b[0m"
	}
	_, _ = io.WriteString(state, text) // fmt's own buffer
}

// ReplaceControls spells out what a terminal would obey rather than show:
// control characters but for line ends and tabs, and overrides of direction.
func ReplaceControls(text string, spell func(rune) string) string {
	var b strings.Builder
	for _, r := range text {
		overrides := '\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
		if overrides || unicode.IsControl(r) && r != '\n' && r != '\t' {
			b.WriteString(spell(r))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func memoryCount(n int) string { return textutil.Plural(n, "memory", "memories") }

// indent puts prefix before each line of text but the first.
func indent(text, prefix string) string { return strings.ReplaceAll(text, "\n", "\n"+prefix) }
