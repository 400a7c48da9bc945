package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/setup"
)

func doctorCommand() *cli.Command {
	return &cli.Command{
		Name: "doctor", Usage: "Check the store, git, GitHub and each client, and name the repairs",
		Description: examples("It starts the MCP server as each client would. An error exits with 2; a warning does not.", "open-memex doctor"),
		Action:      action(0, 0, runDoctor),
	}
}

func runDoctor(c *call) error {
	diagnosis, err := setup.Doctor(c.ctx, c.ws)
	if err != nil {
		return err
	}
	err = c.print(diagnosis, func(p *printer) {
		styles := map[setup.Status]func(any) styled{setup.StatusOK: green, setup.StatusWarning: yellow, setup.StatusError: red}
		for _, check := range diagnosis.Checks {
			p.line("%-7s  %-17s  %s", styles[check.Status](check.Status), check.Name, check.Detail)
			if check.Repair != "" {
				p.line("%-26s  %s %s", "", dim("repair:"), check.Repair)
			}
		}
	})
	return failIf(!diagnosis.OK, exitFailed, err)
}
