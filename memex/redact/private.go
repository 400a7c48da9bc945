package redact

import "strings"

// privateSpans finds the <private> elements of text, in any case. They nest, and
// one that is never closed runs to the end: its author meant to hide something.
func privateSpans(text, lower string) []span {
	const opening, closing = "<private>", "</private>"
	var spans []span
	lastClosing := strings.LastIndex(lower, closing)
	lastCapitalClosing := strings.LastIndex(text, "</Private>")
	depth, start := 0, 0
	for i := range len(lower) {
		switch rest := lower[i:]; {
		case strings.HasPrefix(rest, opening):
			if depth == 0 {
				if i > lastClosing && namesTheTag(lower[:i], rest[len(opening):]) || i > lastCapitalClosing && isTypeArgument(text[:i], text[i:]) {
					continue
				}
				start = i
			}
			depth++
		case depth > 0 && strings.HasPrefix(rest, closing):
			if depth--; depth == 0 {
				spans = append(spans, span{start, i + len(closing), "private"})
			}
		}
	}
	if depth > 0 {
		spans = append(spans, span{start, len(lower), "private"})
	}
	return spans
}

// namesTheTag tells talk about the tag from a use of it.
func namesTheTag(before, after string) bool {
	return strings.HasSuffix(before, "`") && strings.HasPrefix(after, "`") ||
		strings.HasPrefix(after, " tag") || strings.HasPrefix(after, " span")
}

// isTypeArgument holds for the tag in List<Private>: a type's name, against another name.
func isTypeArgument(before, tag string) bool {
	return strings.HasPrefix(tag, "<Private>") && before != "" && (isLatin(rune(before[len(before)-1])) || strings.HasSuffix(before, "::"))
}
