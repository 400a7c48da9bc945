package cli

import (
	"path/filepath"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/tokens"
	"github.com/open-memex/open-memex/memex"
)

func tokenCommand() *cli.Command {
	return &cli.Command{
		Name: "token", Usage: "Create, list and revoke the tokens that `serve` accepts",
		Description: examples("Alone, it lists them.", "open-memex token create ci --scope project --read-only", "open-memex token revoke ci"),
		Action:      action(0, 0, runTokenList),
		Subcommands: []*cli.Command{
			{
				Name: "create", Usage: "Make a token and show it, once", ArgsUsage: "NAME",
				Description: examples("The token opens one namespace: the current one, or that of --namespace.",
					"open-memex token create laptop --out ~/.memex-key", "open-memex token create ci --scope project --read-only"),
				Flags: []cli.Flag{
					scopeFlag("both"),
					switchFlag("read-only", "the token can change nothing"),
					stringFlag("out", "write it to a new `FILE` that only you can read, and do not show it"),
				},
				Action: action(1, 1, runTokenCreate),
			},
			{
				Name: "list", Usage: "List the tokens of every namespace",
				Description: examples("", "open-memex token list"),
				Action:      action(0, 0, runTokenList),
			},
			{
				Name: "revoke", Usage: "End a token, also in running servers", ArgsUsage: "NAME",
				Description: examples("", "open-memex token revoke ci"),
				Action:      action(1, 1, runTokenRevoke),
			},
		},
	}
}

func runTokenCreate(c *call) error {
	scope, err := c.ws.Scope(c.flags.String("scope"), memex.Both)
	if err != nil {
		return err
	}
	var result struct {
		Secret string `json:"token,omitempty"`
		tokens.Token
		File string `json:"file,omitempty"`
	}
	result.Token = tokens.Token{
		Name: c.arg(0), Namespace: c.ws.Settings.Namespace, Scope: scope,
		ReadOnly: c.flags.Bool("read-only"), CreatedAt: memex.Timestamp(c.ws.Now()),
	}
	store := tokens.In(c.ws.Home)
	if out := c.flags.String("out"); out != "" && out != "-" {
		result.File = c.path(out)
		err = store.CreateInFile(c.ctx, result.Token, result.File)
	} else {
		result.Secret, err = store.Create(c.ctx, result.Token)
	}
	if err != nil {
		return err
	}
	if rel, err := filepath.Rel(c.ws.Project.Root, result.File); c.ws.Project.InRepo && err == nil && filepath.IsLocal(rel) {
		c.ws.Warn("move it out, or make sure that git ignores it", "%s is in the work tree, where it could be committed", result.File)
	}
	return c.print(result, func(p *printer) {
		if result.File != "" {
			p.line("wrote the token %s (%s) to %s", result.Name, grant(result.Token), result.File)
			return
		}
		p.line("%s", result.Secret) // alone, so that $(…) captures it
		c.notes().line("That is the token %s (%s). It cannot be shown again.", result.Name, grant(result.Token))
	})
}

func runTokenList(c *call) error {
	list, problems, err := tokens.In(c.ws.Home).List()
	if err != nil {
		return err
	}
	c.ws.Report(problems...)
	return c.print(map[string][]tokens.Token{"tokens": list}, func(p *printer) {
		if len(list) == 0 {
			c.notes().line("No tokens yet. `open-memex token create NAME` makes one.")
		}
		for _, t := range list {
			p.line("%-20s %s  %s", bold(t.Name), dim(t.CreatedAt.Format(time.DateOnly)), grant(t))
		}
	})
}

func runTokenRevoke(c *call) error {
	t, err := tokens.In(c.ws.Home).Revoke(c.arg(0))
	if err != nil {
		return err
	}
	return c.print(map[string]string{"revoked": t.Name}, func(p *printer) { p.line("revoked %s", t.Name) })
}

// grant says in words what a token allows.
func grant(t tokens.Token) string {
	verb, what := "reads and writes", string(t.Scope)
	if t.ReadOnly {
		verb = "reads"
	}
	if t.Scope == memex.Both {
		what = "project and personal"
	}
	return verb + " " + what + " memories in namespace " + t.Namespace
}
