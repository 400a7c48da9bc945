package formats

import (
	"fmt"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/internal/plaintext"
	"github.com/open-memex/open-memex/memex"
)

// The lines between which distill-agents writes.
const (
	blockBegin = "<!-- open-memex:memories:begin -->"
	blockEnd   = "<!-- open-memex:memories:end -->"
)

// Block renders memories as a section of an AGENTS.md, grouped by type. It holds
// no date, so it changes only when the memories do.
func Block(memories []memex.Memory) string {
	memories = slices.Clone(memories)
	slices.SortStableFunc(memories, func(a, b memex.Memory) int { return strings.Compare(string(a.Type), string(b.Type)) })
	// A memory's text must not end the block, or hide what follows in a comment.
	escape := strings.NewReplacer("<!--", `<\!--`, "\r\n", "\n  ", "\r", "\n  ", "\n\n", "\n\n  ", "\n", "\n  ").Replace
	var out strings.Builder
	out.WriteString(blockBegin + "\n## Reviewed team memories\n\n")
	out.WriteString("Written by `open-memex distill-agents`, which replaces any edit here: change the memory instead.\n")
	for i, m := range memories {
		if i == 0 || m.Type != memories[i-1].Type {
			fmt.Fprintf(&out, "\n### %s\n\n", escape(strings.Join(strings.Fields(string(m.Type)), " ")))
		}
		if len(m.AppliesTo) > 0 {
			m.Content = "(For `" + strings.Join(m.AppliesTo, "`, `") + "`) " + m.Content
		}
		separator := " "
		if strings.Contains(m.Content, "\n") {
			separator = "\n  " // the last line may close a code fence
		}
		fmt.Fprintf(&out, "- %s%s<!-- %s -->\n", escape(m.Content), separator, m.ID)
	}
	return out.String() + blockEnd + "\n"
}

// Splice returns page with block in place of its old one, or else at its end.
// Every other byte stays, and the block takes the page's encoding and line ends.
func Splice(page []byte, block string) ([]byte, error) {
	decoded := plaintext.Decode(page)
	if plaintext.LooksBinary(decoded) || !plaintext.Intact(page) {
		return nil, memex.Errorf(memex.CodeInvalid, "the file is not text").WithHint("save it as UTF-8")
	}
	text, newline := string(decoded), "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	block = strings.ReplaceAll(block, "\n", newline)
	begins, ends := markerOffsets(text, blockBegin), markerOffsets(text, blockEnd)
	switch {
	case len(begins) == 1 && len(ends) == 1 && begins[0] < ends[0]:
		text = text[:begins[0]] + strings.TrimSuffix(block, newline) + text[ends[0]+len(blockEnd):]
	case len(begins)+len(ends) > 0:
		err := memex.Errorf(memex.CodeInvalid, "the markers of the memories' block are not one pair").
			WithHint("keep one %s and, below it, one %s", blockBegin, blockEnd)
		err.Line = 1 + strings.Count(text[:slices.Max(append(begins, ends...))], "\n")
		return nil, err
	default:
		for text != "" && !strings.HasSuffix(text, newline+newline) {
			text += newline
		}
		text += block
	}
	return plaintext.EncodeLike(page, text)
}

// markerOffsets finds marker where it stands alone on a line.
func markerOffsets(text, marker string) []int {
	var offsets []int
	offset := 0
	for line := range strings.Lines(text) {
		if strings.Trim(line, " \t\r\n") == marker {
			offsets = append(offsets, offset+strings.Index(line, marker))
		}
		offset += len(line)
	}
	return offsets
}
