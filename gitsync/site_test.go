package gitsync

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestWithoutAHomeSSHGetsNoSettingsFromTheWorkTree(t *testing.T) {
	dir := t.TempDir()
	config := filepath.Join(dir, ".ssh", "config")
	must(t, dir, os.Mkdir(filepath.Dir(config), 0o700))
	must(t, dir, os.WriteFile(config, nil, 0o600))
	t.Chdir(dir)
	if got := sshSettings(""); got != nil {
		t.Errorf("without a home: %q", got)
	}
	if got := sshSettings(dir); !slices.Equal(got, []string{"-F", config}) {
		t.Errorf("with a home: %q", got)
	}
}
