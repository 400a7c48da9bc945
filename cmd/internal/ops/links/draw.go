package links

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/memex"
)

// Tree returns the graph as lines: each memory once, under a neighbour that is
// nearer the start, and each other link as a reference. label words a memory.
func (r Result) Tree(label func(Node) string) []string {
	t := tree{label: label, nodes: map[memex.ID]Node{}, branches: map[memex.ID][]branch{}}
	order := map[memex.ID]int{}
	for i, n := range r.Nodes {
		t.nodes[n.ID], order[n.ID] = n, i
	}
	placed := map[memex.ID]bool{}
	for _, edge := range r.Edges {
		near, b := edge.From, branch{to: edge.To, words: string(edge.Type) + " →"}
		if order[edge.To] < order[edge.From] {
			near, b = edge.To, branch{to: edge.From, words: "← " + string(edge.Type)}
		}
		b.first = !placed[b.to] && t.nodes[b.to].Depth > t.nodes[near].Depth
		placed[b.to] = placed[b.to] || b.first
		t.branches[near] = append(t.branches[near], b)
	}
	for _, n := range r.Nodes {
		if !placed[n.ID] {
			t.lines = append(t.lines, label(n))
			t.draw(n.ID, "")
		}
	}
	return t.lines
}

type tree struct {
	label    func(Node) string
	nodes    map[memex.ID]Node
	branches map[memex.ID][]branch
	lines    []string
}

type branch struct {
	to    memex.ID
	words string
	// first is set on the one branch that shows the memory in full.
	first bool
}

func (t *tree) draw(id memex.ID, indent string) {
	for i, b := range t.branches[id] {
		fork, trunk := "├─ ", "│  "
		if i == len(t.branches[id])-1 {
			fork, trunk = "└─ ", "   "
		}
		if !b.first {
			t.lines = append(t.lines, fmt.Sprintf("%s%s%s (see %s)", indent, fork, b.words, b.to))
			continue
		}
		t.lines = append(t.lines, indent+fork+b.words+" "+t.label(t.nodes[b.to]))
		t.draw(b.to, indent+trunk)
	}
}

// Mermaid returns the graph as a Mermaid flowchart.
func (r Result) Mermaid() string {
	var b strings.Builder
	b.WriteString("flowchart LR\n")
	// An id such as "end" or "a--b" would be syntax, so nodes are numbered.
	number := map[memex.ID]int{}
	for i, n := range r.Nodes {
		number[n.ID] = i
		fmt.Fprintf(&b, "  n%d[\"%s\"]\n", i, caption(n, escapeMermaid, "<br>"))
	}
	for _, e := range r.Edges {
		fmt.Fprintf(&b, "  n%d -->|%s| n%d\n", number[e.From], e.Type, number[e.To])
	}
	return b.String()
}

// escapeMermaid lets through only what is known to be inert: a label may also
// hold HTML, Markdown, icons and directives.
func escapeMermaid(text string) string {
	var b strings.Builder
	// "$$" starts a formula even when it is escaped, unless a word joiner parts it.
	for _, r := range strings.ReplaceAll(text, "$", "$\u2060") {
		if r > unicode.MaxASCII || unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" .,'/?-", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}

// DOT returns the graph in Graphviz's language.
func (r Result) DOT() string {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace
	var b strings.Builder
	b.WriteString("digraph memories {\n  rankdir=LR;\n  node [shape=box];\n")
	for _, n := range r.Nodes {
		fmt.Fprintf(&b, "  %q [label=\"%s\"];\n", n.ID, caption(n, escape, `\n`))
	}
	for _, e := range r.Edges {
		fmt.Fprintf(&b, "  %q -> %q [label=%q];\n", e.From, e.To, e.Type)
	}
	return b.String() + "}\n"
}

// caption is the text in a node's box.
func caption(n Node, escape func(string) string, lineBreak string) string {
	about := []string{modeltext.Word(string(n.Type)), string(n.ID), string(n.Origin)}
	if !n.ExpiresAt.IsZero() {
		about = append(about, "expires "+n.ExpiresAt.Format(time.DateOnly))
	}
	if n.Status != memex.Active {
		about = append(about, string(n.Status))
	}
	lines := append(wrap(Excerpt(n.Content)), strings.Join(about, " · "))
	for i, line := range lines {
		lines[i] = escape(line)
	}
	return strings.Join(lines, lineBreak)
}

// wrap keeps a box narrow, which Graphviz does not do by itself.
func wrap(text string) []string {
	const width = 60
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// Excerpt returns as much of a memory's text as a line of a graph has room for.
func Excerpt(content string) string {
	const most = 120
	return modeltext.Gist(content, most)
}
