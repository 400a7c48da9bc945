package segment

import "testing"

func TestOneEditAcceptsExactlyTheNeighbours(t *testing.T) {
	const letters = "abc"
	words := []string{""}
	for i := 0; len(words[i]) < 5; i++ {
		for _, r := range letters {
			words = append(words, words[i]+string(r))
		}
	}
	for _, word := range words[1:] {
		near := map[string]bool{}
		for i := range len(word) + 1 {
			head, tail := word[:i], word[i:]
			for _, r := range letters {
				near[head+string(r)+tail] = true
				if tail != "" {
					near[head+string(r)+tail[1:]], near[head+tail[1:]] = true, true
				}
			}
			if len(tail) > 1 {
				near[head+tail[1:2]+tail[:1]+tail[2:]] = true
			}
		}
		for _, other := range words {
			if accepts(word, other) != near[other] || accepts(word, Form(other)) != near[other] {
				t.Fatalf("%q accepts %q: %v", word, other, !near[other])
			}
		}
	}
}

func accepts(word, term string) bool {
	automaton := oneEdit(word)
	state := automaton.Start()
	for i := 0; i < len(term) && automaton.CanMatch(state); i++ {
		state = automaton.Accept(state, term[i])
	}
	return automaton.CanMatch(state) && automaton.IsMatch(state)
}
