package doubt

import (
	"slices"
	"testing"
)

func TestWhichChangesAreSigns(t *testing.T) {
	t.Parallel()
	tests := []struct {
		name, text, then, now, elsewhere string
		want                             []string
	}{
		{name: "a name has gone", text: "Call retryJob", then: "retryJob()", now: "runAgain()", want: []string{"retryJob"}},
		{name: "a name has moved within the file", text: "Call retryJob", then: "retryJob()", now: "runAgain()", elsewhere: "func retryJob() {}"},
		{name: "a number has changed", text: "We try five times", then: "tries := 5", now: "tries := 8", elsewhere: "other := 5", want: []string{"5"}},
		{name: "a number was given a name", text: "We try 5 times", then: "tries := 5", now: "tries := mostTries"},
		{name: "a plain word has left a comment", text: "Payments are slow", then: "pay() // slow", now: "pay()"},
		{name: "the code never had the name", text: "Call retryJob", then: "first()", now: "second()"},
		{name: "the text wants the name gone", text: "Use runAgain instead of retryJob", then: "retryJob()", now: "runAgain()"},
	}
	for _, tt := range tests {
		change := Change{Path: "pay.go", Then: tt.then, Now: tt.now, File: tt.now + "\n" + tt.elsewhere}
		var got []string
		for _, sign := range change.Signs(Terms(tt.text)) {
			got = append(got, sign.Term.Text)
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestFilesThatKeepOldNamesDoNotTestify(t *testing.T) {
	t.Parallel()
	for path, want := range map[string]bool{"pay/retry.go": true, "CHANGELOG.md": false, "web/package-lock.json": false} {
		if got := Testifies(path); got != want {
			t.Errorf("%s: got %v, want %v", path, got, want)
		}
	}
}
