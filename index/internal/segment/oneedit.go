package segment

// oneEdit is an automaton that accepts the words within one insertion, deletion,
// substitution or swap of its own. A dictionary follows it only down the
// branches that can still match.
//
// A state is the number of bytes read, shifted, and the ways in which they can
// be the start of such a word.
type oneEdit string

const (
	exact    = 1 << iota // no edit so far
	replaced             // as many bytes of the word are used as were read
	inserted             // one fewer
	deleted              // one more
	swapping             // the last byte read is the word's next one
	wayBits  = iota
)

func (oneEdit) Start() int { return exact | deleted }

func (w oneEdit) Accept(state int, b byte) int {
	if b == formMark[0] { // which is no letter of the word
		if w.IsMatch(state) {
			return state
		}
		return 0
	}
	read := state >> wayBits
	is := func(i int) bool { return i >= 0 && i < len(w) && w[i] == b }
	next := 0
	if state&exact != 0 {
		next = replaced | inserted
		if is(read) {
			next |= exact | deleted
		}
		if is(read + 1) {
			next |= swapping
		}
	}
	if state&replaced != 0 && is(read) || state&swapping != 0 && is(read-1) {
		next |= replaced
	}
	if state&inserted != 0 && is(read-1) {
		next |= inserted
	}
	if state&deleted != 0 && is(read+1) {
		next |= deleted
	}
	if next == 0 {
		return 0
	}
	return (read+1)<<wayBits | next
}

func (w oneEdit) IsMatch(state int) bool {
	switch state>>wayBits - len(w) {
	case -1:
		return state&deleted != 0
	case 0:
		return state&(exact|replaced) != 0
	case 1:
		return state&inserted != 0
	}
	return false
}

func (oneEdit) CanMatch(state int) bool { return state != 0 }

func (oneEdit) WillAlwaysMatch(int) bool { return false }
