package toolcall

import "strings"

// withDrive completes a Windows path that starts with a slash: Git Bash's /c/src,
// a URL's /c:/src, or \src on the current drive. Other systems have no current drive.
func withDrive(path, current string) string {
	rest, rooted := strings.CutPrefix(strings.ReplaceAll(path, `\`, "/"), "/")
	if current == "" || !rooted || strings.HasPrefix(rest, "/") {
		return path
	}
	first, below, _ := strings.Cut(rest, "/")
	if letter := strings.TrimSuffix(first, ":"); len(letter) == 1 {
		return letter + ":/" + below
	}
	return current + "/" + rest
}
