package gitsync

import (
	"strings"
	"testing"
)

func TestFormsOfOneRemoteShareAKey(t *testing.T) {
	for _, url := range []string{
		"git@github.com:Acme/Billing.git", "ssh://git@github.com/acme/billing.git", "https://github.com/Acme/Billing",
		"https://github.com/acme/billing/", "https://github.com/acme/billing.git/", "http://www.github.com/acme/billing",
		"https://ann@github.com/acme/billing", "https://ann:secret@GitHub.com:443/acme/billing.git",
		"ssh://git@github.com:22/acme/billing", "ssh://git@ssh.github.com:443/acme/billing.git",
		"ann@github.com:/acme/billing", "github.com:acme/billing", "git://github.com/acme/billing", "git+ssh://git@github.com/acme/billing",
	} {
		if got, want := keyOfURL(url), ProjectKey("project__billing__2b5c0b9fad08"); got != want {
			t.Errorf("%s: got %s, want %s", url, got, want)
		}
	}
}

func TestOtherRemotesKeepOtherKeys(t *testing.T) {
	seen := map[ProjectKey]string{}
	for _, url := range []string{
		"git@github.com:acme/billing.git", "git@github.com:ann/billing.git", "git@gitlab.com:acme/billing.git",
		"https://gitlab.com/acme/team/billing", "/srv/acme/billing.git", "../billing.git", `C:\src\billing`, "https://[bad/billing",
	} {
		key := keyOfURL(url)
		if other, taken := seen[key]; taken || key != formerKeyOfURL(url) {
			t.Errorf("%s has the key %s, as %q has; it had %s", url, key, other, formerKeyOfURL(url))
		}
		seen[key] = url
	}
	if !SameRepository("file:///srv/acme/billing/.git/", "/srv/acme/billing") || SameRepository("/acme/billing", "acme:billing") {
		t.Error("folders are not told apart from hosts")
	}
}

func TestKeyOfDirIsASafeName(t *testing.T) {
	for dir, name := range map[string]string{
		"/src/My App":                      "My-App",
		"/":                                "project",
		"/src/" + strings.Repeat("x", 100): strings.Repeat("x", 40),
	} {
		if key := KeyOfDir(dir); !key.Valid() || !strings.HasPrefix(string(key), "project__"+name+"__") {
			t.Errorf("%s: got %s, want the name %s", dir, key, name)
		}
	}
}
