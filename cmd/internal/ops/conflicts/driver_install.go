package conflicts

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

const (
	driverName      = "open-memex"
	driverAttribute = "merge=" + driverName
)

// DriverRequest installs or removes the merge driver.
type DriverRequest struct {
	// Binary is how git should start us; empty means open-memex on PATH.
	Binary string
	DryRun bool
}

// DriverChange is one change to one file.
type DriverChange struct {
	Path    string `json:"path"`
	Summary string `json:"summary"`
}

// InstallDriver has git merge memories by field. It returns what it changed or,
// in a dry run, would change; nothing if the driver is in place.
func InstallDriver(ctx context.Context, ws *store.Workspace, req DriverRequest) ([]DriverChange, error) {
	return setDriver(ctx, ws, attributeLine(ws.Settings.MemoryDir), driverCommand(cmp.Or(req.Binary, driverName)), req.DryRun)
}

// UninstallDriver undoes InstallDriver, to the byte.
func UninstallDriver(ctx context.Context, ws *store.Workspace, req DriverRequest) ([]DriverChange, error) {
	return setDriver(ctx, ws, "", "", req.DryRun)
}

// driverCommand merges by line where the binary has gone. Git would otherwise
// report a conflict and leave our side in the file, without any markers.
func driverCommand(binary string) string {
	binary = strings.ReplaceAll(shellquote.Join(filepath.ToSlash(binary)), "%", "%%")
	return "if command -v " + binary + " >/dev/null 2>&1; then " + binary + " merge-driver -- %O %A %B %L %P; " +
		"else git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B; fi"
}

// attributeLine spells dir as a pattern, which ends at white space.
func attributeLine(dir string) string {
	pattern := strings.NewReplacer(" ", "[[:space:]]", "*", `\*`, "?", `\?`, "[", `\[`, "#", `\#`, "!", `\!`, `"`, `\"`).Replace(dir)
	return pattern + "/*.yaml " + driverAttribute
}

// setDriver makes line and command the driver's; empty ones remove it.
func setDriver(ctx context.Context, ws *store.Workspace, line, command string, dryRun bool) ([]DriverChange, error) {
	c, err := ws.Checkout()
	if err == nil && !dryRun {
		err = ws.Access.Writable()
	}
	if err != nil {
		return nil, err
	}
	path := filepath.Join(c.Tree.Root, ".gitattributes")
	old, _, err := memex.ReadRegular(path, 1<<20)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, memex.Errorf(memex.CodeUnreadable, "%s: %w", path, err).WithHint("%s", memex.Explain(err).Hint)
	}
	if slices.Contains(old, 0) {
		return nil, memex.Errorf(memex.CodeUnreadable, "%s is not UTF-8, so git cannot read it", path).
			WithHint("save it as UTF-8")
	}
	current, err := c.MergeDriver(ctx, driverName)
	if err != nil {
		return nil, err
	}

	verb, changes := "add", []DriverChange{}
	if line == "" {
		verb = "remove"
	}
	if current != command {
		changes = append(changes, DriverChange{filepath.Join(c.Tree.CommonDir, "config"), verb + " the merge driver " + driverName})
		if !dryRun {
			err = c.SetMergeDriver(ctx, driverName, command)
		}
	}
	if text := withAttribute(string(old), line); text != string(old) && err == nil {
		changes = append(changes, DriverChange{path, verb + " " + driverAttribute + " for " + c.Dir})
		if !dryRun {
			err = ws.Update(ctx, memex.Project, func(tx *store.Tx) error { return writeOrRemove(tx, path, text) })
		}
	}
	return changes, err
}

func writeOrRemove(tx *store.Tx, path, text string) error {
	if text == "" {
		tx.RemoveFile(path)
	} else {
		tx.WriteShared(path, []byte(text))
	}
	return nil
}

// withAttribute returns text with line as its only one that names our driver,
// or with none if line is empty. It keeps the file's line ends, and whether its
// last line has one.
func withAttribute(text, line string) string {
	end := "\n"
	if strings.Contains(text, "\r\n") {
		end = "\r\n"
	}
	unended := text != "" && !strings.HasSuffix(text, "\n")
	if unended {
		text += end
	}
	var out strings.Builder
	for existing := range strings.Lines(text) {
		words := strings.Fields(existing)
		if line != "" && strings.Join(words, " ") == line {
			line = ""
		} else if len(words) == 2 && words[1] == driverAttribute && words[0][0] != '#' {
			continue
		}
		out.WriteString(existing)
	}
	if line != "" {
		out.WriteString(line + end)
	}
	if unended {
		return strings.TrimSuffix(out.String(), end)
	}
	return out.String()
}
