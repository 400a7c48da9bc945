package cli

import (
	"fmt"
	"reflect"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/store/settings"
)

func whereCommand() *cli.Command {
	return &cli.Command{
		Name: "where", Usage: "Show where memories and settings are kept",
		Description: examples("", "open-memex where"),
		Action: action(0, 0, func(c *call) error {
			paths := c.ws.Where()
			return c.print(paths, func(p *printer) {
				p.row("data", paths.Data)
				p.row("config", paths.Config)
				p.row("namespace", paths.Namespace)
				p.row("project key", string(paths.ProjectKey))
				p.row("work tree", paths.WorkTree)
				p.row("personal", paths.Personal)
				p.row("outbox", paths.Outbox)
				p.row("repo", paths.Repo)
			})
		}),
	}
}

func configCommand() *cli.Command {
	return &cli.Command{
		Name: "config", Usage: "Show or change settings",
		Description: examples("Alone, it lists every setting and where its value comes from.",
			"open-memex config", "open-memex config set recall off", `open-memex config set synonyms "ship, deploy" --repo`),
		Action: action(0, 0, runConfigList),
		Subcommands: []*cli.Command{
			{
				Name: "get", Usage: "Print one setting", ArgsUsage: "KEY",
				Description: examples("", "open-memex config get recall_limit"),
				Action:      action(1, 1, runConfigGet),
			},
			{
				Name: "set", Usage: "Change one setting, or add an item to a list", ArgsUsage: "KEY VALUE",
				Description: examples("trust and memory_dir always go to the repository's file.", "open-memex config set session_ttl 4h"),
				Flags:       []cli.Flag{switchFlag("repo", "write "+settings.RepoFile+", for the whole team")},
				Action:      action(2, 2, runConfigSet),
			},
		},
	}
}

func runConfigList(c *call) error {
	result := struct {
		Settings []settings.Setting `json:"settings"`
	}{c.ws.Settings.All()}
	return c.print(result, func(p *printer) {
		for _, s := range result.Settings {
			p.line("%-19s %-16s %s", s.Key, settingText(s), dim(s.Source))
		}
	})
}

func runConfigGet(c *call) error {
	s, err := c.ws.Settings.Get(c.arg(0))
	if err != nil {
		return err
	}
	return c.print(s, func(p *printer) { p.line("%s", settingText(s)) })
}

func runConfigSet(c *call) error {
	change, err := c.ws.Configure(c.ctx, c.arg(0), c.arg(1), c.flags.Bool("repo"))
	if err != nil {
		return err
	}
	return c.print(change, func(p *printer) {
		p.line("%s is %s in %s", change.Key, settingText(change.Setting), change.Path)
	})
}

func settingText(s settings.Setting) string {
	if reflect.TypeOf(s.Value).Kind() == reflect.Slice {
		return fmt.Sprintf("%q", s.Value)
	}
	return fmt.Sprint(s.Value)
}
