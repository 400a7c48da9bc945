package submit

import (
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
)

func TestQuotedTextStaysText(t *testing.T) {
	tests := []struct{ text, inCommit, inBody string }{
		{"Use items[0] in C#", "Use items[0] in C#", "Use items\\[0\\] in `C#`"},
		{"fixes #12 [skip ci]", "fixes # 12 (skip ci)", "fixes `#12` \\[skip ci\\]"},
		{"ask\n@ops\x1b <!-- `now`", "ask @ops <!-- `now`", "ask `@ops` \\<!-- \\`now\\`"},
		{"![a](https://example.com/a.png)", "![a](https://example.com/a.png)", "`![a](https://example.com/a.png)`"},
	}
	for _, tt := range tests {
		if inCommit, inBody := inert(modeltext.Gist(tt.text, modeltext.GistBytes)), markdown(modeltext.Gist(tt.text, modeltext.GistBytes)); inCommit != tt.inCommit || inBody != tt.inBody {
			t.Errorf("%q is %q in a commit and %q in a pull request", tt.text, inCommit, inBody)
		}
	}
}
