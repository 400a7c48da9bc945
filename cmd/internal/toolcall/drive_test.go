package toolcall

import "testing"

func TestAWindowsPathGetsItsDrive(t *testing.T) {
	for path, want := range map[string]string{
		"/c/src/a.go":    "c:/src/a.go",
		"/C:/src/a.go":   "C:/src/a.go",
		`\src\a.go`:      "D:/src/a.go",
		`C:\src`:         `C:\src`,
		`\\server\share`: `\\server\share`,
		`c\a.go`:         `c\a.go`,
	} {
		if got := withDrive(path, "D:"); got != want {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
		if got := withDrive(path, ""); got != path {
			t.Errorf("without drives, %s is %s", path, got)
		}
	}
}
