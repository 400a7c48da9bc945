package clients

import "strings"

// commandOpening starts the text of /memex. Set-ups of earlier releases have it too.
const commandOpening = "What does open-memex hold?"

// IsOurCommand reports whether a prompt is /memex, which some clients expand
// before a hook sees it. Its instructions are not the user's words.
func IsOurCommand(prompt string) bool {
	return strings.HasPrefix(strings.TrimSpace(prompt), commandOpening)
}
