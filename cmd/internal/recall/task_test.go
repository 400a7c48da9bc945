package recall

import "testing"

func TestOnlyAPromptThatStandsAloneBeginsATask(t *testing.T) {
	t.Parallel()
	var task Task
	for _, turn := range []struct {
		prompt string
		isNew  bool
	}{
		{"Add exponential backoff to the payment webhook retries", false},
		{"yes, go ahead", false},
		{"The webhook backoff should have jitter and a ceiling", false},
		{"Translate the onboarding wizard's tooltips into Portuguese and Korean", true},
		{"The Korean tooltips overflow the wizard's dialog", false},
	} {
		if got := task.Hear(turn.prompt); got != turn.isNew {
			t.Errorf("%q: got %v, want %v", turn.prompt, got, turn.isNew)
		}
	}
}
