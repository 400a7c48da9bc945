// Package toolcall says what an agent's tool call did, whichever client made it:
// which lines of which files it read or changed, and what it ran.
package toolcall

// Action is what a call does.
type Action string

// The actions.
const (
	Read  Action = "read"
	Edit  Action = "edit"
	Write Action = "write"
	Run   Action = "run"
)

// Actions lists the actions.
func Actions() []Action { return []Action{Read, Edit, Write, Run} }

// Call is a tool call as a client reports it. Any part may be missing, or huge.
type Call struct {
	Action Action
	// Path is absolute, or starts from Dir, which is where the agent works.
	Path, Dir string
	// Lines are "40-58", "40" or "40-".
	Lines string
	// Old is the text that an edit replaced, and New what an edit or a write put there.
	Old, New string
	// Command is for a shell, or is a patch.
	Command string
	// Output is what the tool returned, or its error.
	Output string
	Failed bool
}
