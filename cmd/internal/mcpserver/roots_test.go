package mcpserver

import "testing"

func TestTheFolderOfAWindowsURI(t *testing.T) {
	for uri, want := range map[string]string{
		"file:///C:/my%20src":           "C:/my src",
		"file:///c%3A/src":              "c:/src",
		"file://localhost/C:/src":       "C:/src",
		`file://C:\100% src`:            `C:\100% src`,
		"file://wsl.localhost/Debian/a": "//wsl.localhost/Debian/a",
		"https://example.com/C:/src":    "",
	} {
		if got := pathOfURI(uri, "windows"); got != want {
			t.Errorf("%s is %s, want %s", uri, got, want)
		}
	}
}
