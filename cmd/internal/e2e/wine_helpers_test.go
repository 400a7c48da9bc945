//go:build wine

package e2e

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

// Where .ci/windows puts the program and the home.
const (
	wineProgram = `C:\Program Files\open memex\open-memex.exe`
	wineHome    = `C:\users\Ann Lee`
)

func wineDrive() string { return filepath.Join(os.Getenv("WINEPREFIX"), "drive_c") }

// onDrive returns what Windows calls a path of the host, and onHost is its inverse.
func onDrive(path string) string {
	return "C:" + strings.ReplaceAll(strings.TrimPrefix(path, wineDrive()), "/", `\`)
}

func onHost(path string) string {
	return wineDrive() + strings.ReplaceAll(strings.TrimPrefix(path, "C:"), `\`, "/")
}

// wineRepo returns a user of the Windows build, in a repository that the host's git made.
func wineRepo(t *testing.T) sandbox.Shell {
	t.Helper()
	if os.Getenv("WINEPREFIX") == "" || flag.Lookup("open-memex").Value.String() == "" {
		t.Fatal("wine is not set up: run these tests with `bash .ci/windows`")
	}
	root, err := os.MkdirTemp(wineDrive(), "Zoë's files ")
	serveMust(t, err)
	s := sandbox.New(t).In(filepath.Join(root, "my shop"))
	s.Data = filepath.Join(root, "data")
	s.Git("init", "-q")
	s.Write("pay/retry.go", "package pay\r\n\r\nconst tries = 3\r\n")
	s.Git("add", ".")
	s.Git("commit", "-q", "-m", "Start")
	for _, name := range []string{"WINEPREFIX", "WINEDEBUG", "LANG", "TMPDIR"} {
		s = s.With(name + "=" + os.Getenv(name))
	}
	return s.With("OPEN_MEMEX_HOME=" + onDrive(s.Data))
}

// wineBatch runs one line in cmd.exe, which must succeed.
func wineBatch(t *testing.T, s sandbox.Shell, line string) string {
	t.Helper()
	s.Write("../line.bat", "@"+line+"\r\n")
	r := s.Exec("wine64", "cmd", "/c", `..\line.bat`)
	if r.Status != 0 {
		t.Fatalf("%s: %+v", line, r)
	}
	return r.Stdout
}

func wineWant(t *testing.T, what, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", what, want, got)
		}
	}
}
