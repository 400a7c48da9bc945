package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/importexport"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

func inventoryCommand() *cli.Command {
	return &cli.Command{
		Name: "inventory", Usage: "Show everything that an agent can recall here",
		Description: examples("", "open-memex inventory", "open-memex inventory --scope personal --format json"),
		Flags:       []cli.Flag{scopeFlag("both"), &cli.StringFlag{Name: "format", Usage: "`FORMAT`: text or json", DefaultText: "text"}},
		Action:      action(0, 0, runInventory),
	}
}

func runInventory(c *call) error {
	format, err := memex.Choose("format", cmp.Or(c.flags.String("format"), "text"), []string{"text", "json"})
	if err == nil && format == "json" {
		err = c.flags.Set("json", "true")
	}
	if err != nil {
		return err
	}
	inventory, err := importexport.TakeInventory(c.ws, c.flags.String("scope"))
	if err != nil {
		return err
	}
	return c.print(inventory, func(p *printer) {
		section := func(title string, views []store.View) {
			if len(views) > 0 {
				p.line("%s", bold(fmt.Sprintf("%s (%d)", title, len(views))))
				for _, v := range views {
					p.memory(v)
				}
				p.line("")
			}
		}
		section("Personal: about you, in every project", inventory.Personal)
		section("Repo: shared with the team", inventory.Repo)
		section("Outbox: this project's private drafts", inventory.Outbox)
		p.line("%s in all", store.Plural(inventory.Total, "memory", "memories"))
		var hidden []string
		for _, why := range slices.Sorted(maps.Keys(inventory.Hidden)) {
			hidden = append(hidden, fmt.Sprintf("%d %s", inventory.Hidden[why], why))
		}
		if len(hidden) > 0 {
			p.line("kept but not recalled: %s", strings.Join(hidden, ", "))
			p.hint("open-memex list --scope both --include all")
		}
	})
}
