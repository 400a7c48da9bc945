package gitsync

import (
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/transport"
)

// address is what all the spellings of a remote's URL have in common: no
// scheme, user, port, closing slash or ".git".
type address struct {
	// host is empty for a folder on this machine.
	host string
	path string
}

func parseAddress(url string) address {
	a := address{path: url}
	// A folder stays as it is written, where go-git would join it to the working directory.
	if endpoint, err := transport.NewEndpoint(url); err == nil && (endpoint.Host != "" || strings.Contains(url, "://")) {
		a = address{host: strings.ToLower(endpoint.Host), path: endpoint.Path}
	}
	if a.host == "ssh."+dotCom || a.host == "www."+dotCom {
		a.host = dotCom
	}
	if a.host != "" {
		a.path = strings.TrimLeft(a.path, "/")
	}
	a.path = strings.TrimRight(strings.TrimSuffix(strings.TrimRight(a.path, "/"), ".git"), "/")
	return a
}

// String is one spelling for all. Project keys are made from it, so it never changes.
func (a address) String() string {
	if a.host == "" {
		return strings.ToLower(a.path)
	}
	return strings.ToLower("https://" + a.host + "/" + a.path)
}

// SameRepository reports whether two URLs or absolute paths name one repository.
func SameRepository(a, b string) bool {
	spelling := func(url string) string {
		if folder, err := filepath.EvalSymlinks(strings.TrimPrefix(url, "file://")); err == nil {
			url = filepath.ToSlash(folder)
		}
		return parseAddress(url).String()
	}
	return spelling(a) == spelling(b)
}
