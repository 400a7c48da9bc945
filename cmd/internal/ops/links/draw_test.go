package links

import (
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/memex"
)

func node(id memex.ID, depth int, content string) Node {
	m := memex.Memory{ID: id, Content: content}
	m.Normalize()
	return Node{view.Memory{Memory: m}, depth}
}

func TestTreeShowsEachMemoryOnceAndEveryLink(t *testing.T) {
	r := Result{
		Nodes: []Node{node("a", 0, ""), node("b", 1, ""), node("c", 1, ""), node("d", 2, ""), node("x", 0, ""), node("y", 1, "")},
		Edges: []Edge{
			{"a", memex.LinkSupports, "b"}, {"a", memex.LinkRelatedTo, "a"}, {"b", memex.LinkRefines, "c"}, {"b", memex.LinkDependsOn, "a"},
			{"c", memex.LinkContradicts, "a"}, {"d", memex.LinkSupports, "c"}, {"d", memex.LinkSupports, "b"}, {"y", memex.LinkSupersedes, "x"},
		},
	}
	const want = `a
├─ supports → b
│  ├─ refines → (see c)
│  └─ ← supports (see d)
├─ related_to → (see a)
├─ ← depends_on (see b)
└─ ← contradicts c
   └─ ← supports d
x
└─ ← supersedes y`
	if got := strings.Join(r.Tree(func(n Node) string { return string(n.ID) }), "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestDiagramsKeepTextAsText(t *testing.T) {
	r := Result{
		Nodes: []Node{node("end", 0, "a\"] --> b\n%%{init}%% <b>`x`</b> &lt; #35; \\N\x1b 茶\\"), node("a--b", 1, "$$x$$ "+strings.Repeat("word ", 12))},
		Edges: []Edge{{"a--b", memex.LinkDependsOn, "end"}},
	}
	const mermaid = `flowchart LR
  n0["a#34;#93; --#62; b #37;#37;#123;init#125;#37;#37; #60;b#62;#96;x#96;#60;/b#62; #38;lt#59; #35;35#59; #92;N 茶#92;<br>fact · end · owner-statement"]
  n1["#36;` + "\u2060#36;\u2060x#36;\u2060#36;\u2060" + ` word word word word word word word word word word word<br>word<br>fact · a--b · owner-statement"]
  n1 -->|depends_on| n0
`
	const dot = `digraph memories {
  rankdir=LR;
  node [shape=box];
  "end" [label="a\"] --> b %%{init}%% <b>` + "`x`" + `</b> &amp;lt; #35; \\N 茶\\\nfact · end · owner-statement"];
  "a--b" [label="$$x$$ word word word word word word word word word word word\nword\nfact · a--b · owner-statement"];
  "a--b" -> "end" [label="depends_on"];
}
`
	for want, got := range map[string]string{mermaid: r.Mermaid(), dot: r.DOT()} {
		if got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}
