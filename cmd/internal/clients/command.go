package clients

import "strings"

// IsOurCommand reports whether a prompt is /memex, which some clients expand
// before a hook sees it. Its instructions are not the user's words.
func IsOurCommand(prompt string) bool {
	return strings.HasPrefix(strings.TrimSpace(prompt), "What does open-memex hold?")
}
