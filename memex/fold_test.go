package memex

import "testing"

func TestCaseCountsOnlyInCode(t *testing.T) {
	for texts, same := range map[[2]string]bool{
		{"Use  PostgreSQL,\nnot MySQL.", "use postgresql, not mysql."}: true,
		{"NEVER run `make` (Ever).", "Never run `make` (ever)."}:       true,
		{"_Always_ use Node.js", "_always_ use node.js"}:               true,
		{"Run ``a`` First", "run ``a`` first"}:                         true,
		{"Größe in Bytes", "größe in bytes"}:                           true,

		{"Use git branch -d", "Use git branch -D"}:             false,
		{`Pass ("-rf").`, `Pass ("-Rf").`}:                     false,
		{"Run `git push Origin x`", "Run `git push origin x`"}: false,
		{"```\nmake All\n```", "```\nmake all\n```"}:           false,
		{"Format with %Y", "Format with %y"}:                   false,
		{"Set HTTP_PROXY", "Set http_proxy"}:                   false,
		{"It is in Docs/a", "It is in docs/a"}:                 false,
		{"Call Close()", "Call close()"}:                       false,
		{"Name it userID", "Name it userId"}:                   false,
		{"用-D删除分支", "用-d删除分支"}:                                 false,
	} {
		if a, b := Fold(texts[0]), Fold(texts[1]); (a == b) != same {
			t.Errorf("%q and %q fold to %q and %q", texts[0], texts[1], a, b)
		}
	}
}
