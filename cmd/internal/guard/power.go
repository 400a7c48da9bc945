package guard

// Power is what a memory's guard may do.
type Power int

// The powers. Each includes the one before.
const (
	Idle Power = iota
	// Tells lets a guard add a line to what an agent or a reviewer reads.
	Tells
	// Asks also lets it make a client ask the user before a command.
	Asks
)

// Standing is what a guard's power depends on.
type Standing struct {
	Live bool
	// Own is set for a memory in the user's data directory, which nobody else wrote.
	Own bool
	// Reviewed is set if an approval covers the memory as it is now.
	Reviewed bool
	// Followed is set for a memory of another repository.
	Followed bool
}

// Power keeps what the user's team has not reviewed from interrupting them.
func (s Standing) Power() Power {
	switch {
	case !s.Live || !s.Own && !s.Reviewed:
		return Idle
	case s.Followed:
		return Tells
	}
	return Asks
}
