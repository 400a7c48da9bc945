package show

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/admin"
	"github.com/open-memex/open-memex/cmd/internal/ops/importexport"
	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/cmd/internal/view"
)

func Paths(p *Printer, _ ops.None, paths admin.Paths) {
	p.row("data", paths.Data)
	p.row("config", paths.Config)
	p.row("namespace", paths.Namespace)
	p.row("project key", string(paths.ProjectKey))
	p.row("work tree", paths.WorkTree)
	p.row("personal", paths.Personal)
	p.row("outbox", paths.Outbox)
	p.row("repo", paths.Repo)
}

func Settings(p *Printer, _ ops.None, all admin.Settings) {
	for _, s := range all.Settings {
		p.Line("%-19s %-16s %s", s.Key, settingText(s), dim(s.Source))
	}
}

func Setting(p *Printer, _ admin.GetRequest, s settings.Setting) { p.Line("%s", settingText(s)) }

func SettingChange(p *Printer, _ admin.SetRequest, change settings.Change) {
	p.Line("%s is %s in %s", change.Key, settingText(change.Setting), change.Path)
}

func settingText(s settings.Setting) string {
	if reflect.TypeOf(s.Value).Kind() == reflect.Slice {
		return fmt.Sprintf("%q", s.Value)
	}
	return fmt.Sprint(s.Value)
}

func Inventory(p *Printer, _ admin.InventoryRequest, inventory admin.Inventory) {
	p.section("Personal: about you, in every project", inventory.Personal)
	p.section("Repository: shared with the team", inventory.Repo)
	p.section("Outbox: this project's private drafts", inventory.Outbox)
	p.Line("%s in all", memoryCount(inventory.Total))
	var hidden []string
	for _, why := range slices.Sorted(maps.Keys(inventory.Hidden)) {
		hidden = append(hidden, fmt.Sprintf("%d %s", inventory.Hidden[why], why))
	}
	if len(hidden) > 0 {
		p.Line("kept but not recalled: %s", strings.Join(hidden, ", "))
		p.Hint("open-memex list --scope both --include all")
	}
}

func (p *Printer) section(title string, views []view.Memory) {
	if len(views) == 0 {
		return
	}
	p.Line("%s", bold(fmt.Sprintf("%s (%d)", title, len(views))))
	for _, v := range views {
		p.Memory(v)
	}
	p.Line("")
}

func Folders(p *Printer, _ ops.None, folders admin.Folders) {
	for _, f := range folders.Scopes {
		mark := " "
		if f.Current {
			mark = "*"
		}
		p.Text("%s %6d  %s", mark, f.Memories, cyan(f.Key))
		if f.TypeScript > 0 {
			p.Text("  %s", dim("and "+textutil.Plural(f.TypeScript, "file", "files")+" of the TypeScript open-memex"))
		}
		p.Line("")
	}
}

func Migrated(p *Printer, _ admin.MigrateRequest, result admin.Migrated) {
	p.Notes().firstProblems(result.Problems)
	verb := "moved"
	if result.DryRun {
		verb = "would move"
	}
	p.Line("%s %s from %s to %s", verb, memoryCount(result.Moved), result.From, result.To)
}

func Distilled(p *Printer, req importexport.DistillRequest, result importexport.Distilled) {
	switch count := textutil.Plural(len(result.Memories), "reviewed memory", "reviewed memories"); {
	case req.Path == "-":
		p.Text("%s", result.Text)
	case result.Changed && req.DryRun:
		p.Line("%s is out of date", result.Path)
		p.Hint("run the same command without --check")
	case result.Changed:
		p.Line("wrote %s to %s", count, result.Path)
	case len(result.Memories) == 0:
		p.Line("there is no reviewed memory to write")
		p.Hint("a submitted memory counts once `open-memex promote` or a pull request has approved it")
	default:
		p.Line("%s is up to date, with %s", result.Path, count)
	}
	if result.Omitted > 0 {
		p.Notes().Line("left out the %d least important; --limit takes more", result.Omitted)
	}
}
