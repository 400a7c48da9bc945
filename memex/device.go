package memex

import "strings"

// Portable refuses an id such as "con" or "COM1". Windows takes a file of that
// name for a device, so git cannot check out a repository that holds one.
func (id ID) Portable() error {
	name := strings.ToLower(string(id))
	kind := strings.TrimRight(name, "0123456789")
	plain := name == "con" || name == "prn" || name == "aux" || name == "nul"
	numbered := (kind == "com" || kind == "lpt") && len(name) == len(kind)+1
	if plain || numbered {
		return Errorf(CodeInvalid, "the id %s is the name of a device on Windows", id).
			WithHint("give the memory and its file another id, such as %s-1", id)
	}
	return nil
}
