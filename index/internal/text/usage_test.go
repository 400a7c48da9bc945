package text

import "testing"

func TestUsageFollowsInflectionsOnly(t *testing.T) {
	var a Analyzer
	for word, want := range map[string]Usage{
		"several": Light, "getting": Light, "went": Light, "tried": Light,
		"finishes": Common, "stopped": Common, "moving": Common, "contained": Common,
		"container": Specific, "controller": Specific, "import": Specific, "kafka": Specific, "数": Specific,
	} {
		if got := a.Tokens(word)[0].Usage(); got != want {
			t.Errorf("%s has usage %d, want %d", word, got, want)
		}
	}
}
