package rules

import (
	"path/filepath"
	"strings"
)

// AbsoluteRemote returns a remote's address in a form that holds in any directory.
func AbsoluteRemote(address, dir, home string) string {
	before, _, hasColon := strings.Cut(address, ":")
	if isURL := hasColon && len(before) > 1 && !strings.ContainsAny(before, `/\`); isURL || filepath.IsAbs(address) {
		return address
	}
	if home != "" && strings.HasPrefix(address, "~/") {
		return filepath.Join(home, address[2:])
	}
	return filepath.Join(dir, address)
}
