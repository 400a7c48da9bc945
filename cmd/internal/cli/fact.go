package cli

import (
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/open-memex/open-memex/cmd/internal/ops/facts"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/slot"
)

func factCommand() *cli.Command {
	oneScope := func() cli.Flag {
		return &cli.StringFlag{Name: "scope", Usage: "`SCOPE`: personal or project", DefaultText: "personal"}
	}
	maxBytes := func() cli.Flag {
		return intFlag("max-bytes", "leave out what does not fit in `N` bytes of compact JSON", strconv.Itoa(facts.DefaultMaxBytes))
	}
	return &cli.Command{
		Name: "fact", Usage: "Keep facts that have one value, and correct them",
		Description: examples("A fact slot holds one value for an attribute of an entity. It is private, and shows in searches.",
			"open-memex fact set me editor Helix", "open-memex fact profile"),
		Subcommands: []*cli.Command{{
			Name: "set", Usage: "Give a slot its value, replacing any other", ArgsUsage: "ENTITY ATTRIBUTE VALUE",
			Description: examples("The old value goes to the slot's history.",
				"open-memex fact set me drink 'green tea' --kind preference",
				"open-memex fact set staging freeze on --scope project --expires 3d"),
			Flags: []cli.Flag{
				oneScope(), stringFlag("kind", "`KIND`: "+join(slot.Kinds(), ", ")),
				stringFlag("expires", "it holds until `WHEN`: a date, or a time such as 30d"),
				stringFlag("revision", "refuse unless the slot is at `REVISION`"),
			},
			Action: action(3, unlimited, runFactSet),
		}, {
			Name: "apply", Usage: "Apply a proposal, given as JSON", ArgsUsage: "FILE",
			Description: examples("A proposal has entity, attribute, value, kind, operation (assert or correct) and source {id, text, occurred_at_ms}; "+
				"it may have valid_until_ms and expected_revision. Repeating one is safe. A conflict exits with 3.",
				"open-memex fact apply proposal.json", "open-memex fact apply - --json < proposal.json"),
			Flags:  []cli.Flag{oneScope()},
			Action: action(1, 1, runFactApply),
		}, {
			Name: "inspect", Usage: "Show a slot with its revision, conflicts and history", ArgsUsage: "ENTITY ATTRIBUTE",
			Description: examples("", "open-memex fact inspect me drink"),
			Flags:       []cli.Flag{oneScope(), maxBytes()},
			Action:      action(2, 2, runFactInspect),
		}, {
			Name: "profile", Usage: "List the slots that have one agreed value",
			Description: examples("", "open-memex fact profile --scope both"),
			Flags:       []cli.Flag{scopeFlag("personal"), maxBytes()},
			Action:      action(0, 0, runFactProfile),
		}, {
			Name: "context", Usage: "Find the slots that bear on a query", ArgsUsage: "QUERY",
			Description: examples("", "open-memex fact context what do I drink"),
			Flags:       []cli.Flag{scopeFlag("personal"), maxBytes()},
			Action:      action(1, unlimited, runFactContext),
		}, {
			Name: "forget", Usage: "Erase a slot's values, quotes and history", ArgsUsage: "ENTITY ATTRIBUTE",
			Description: examples("", "open-memex fact forget me drink --revision 9f2c41d07be3a655"),
			Flags:       []cli.Flag{oneScope(), stringFlag("revision", "the slot's current `REVISION`, from fact inspect (required)")},
			Action:      action(2, 2, runFactForget),
		}},
	}
}

func (c *call) slotName() facts.Name {
	return facts.Name{Key: slot.Key{Entity: c.arg(0), Attribute: c.arg(1)}, Scope: c.flags.String("scope")}
}

func (c *call) slotList() facts.ListRequest {
	return facts.ListRequest{Scope: c.flags.String("scope"), MaxBytes: c.flags.Int("max-bytes")}
}

func runFactSet(c *call) error {
	value, err := c.text(2)
	if err != nil {
		return err
	}
	reply, err := facts.Set(c.ctx, c.ws, facts.SetRequest{
		Name: c.slotName(), Value: value, Kind: c.flags.String("kind"),
		Expires: c.flags.String("expires"), Revision: memex.Revision(c.flags.String("revision")),
	})
	if err != nil {
		return err
	}
	return printReceipt(c, reply)
}

func runFactApply(c *call) error {
	data, err := c.fileOrInput(c.arg(0))
	if err != nil {
		return err
	}
	proposal, err := slot.ParseProposal(data)
	if err != nil {
		return err
	}
	reply, err := facts.Apply(c.ctx, c.ws, facts.ApplyRequest{Proposal: proposal, Scope: c.flags.String("scope"), Source: memex.SourceUser})
	if err != nil {
		return err
	}
	return printReceipt(c, reply)
}

func runFactInspect(c *call) error {
	reply, err := facts.Inspect(c.ws, facts.InspectRequest{Name: c.slotName(), MaxBytes: c.flags.Int("max-bytes")})
	if err != nil {
		return err
	}
	return c.print(reply, func(p *printer) { p.slot(reply.Result) })
}

func runFactProfile(c *call) error {
	reply, err := facts.Profile(c.ws, c.slotList())
	if err != nil {
		return err
	}
	return c.print(reply, func(p *printer) { p.slotItems(reply.Result) })
}

func runFactContext(c *call) error {
	query, err := c.text(0)
	if err != nil {
		return err
	}
	reply, err := facts.Context(c.ws, query, c.slotList())
	if err != nil {
		return err
	}
	return c.print(reply, func(p *printer) { p.slotItems(reply.Result) })
}

func runFactForget(c *call) error {
	reply, err := facts.Forget(c.ctx, c.ws, facts.ForgetRequest{Name: c.slotName(), Revision: memex.Revision(c.flags.String("revision"))})
	if err != nil {
		return err
	}
	return printReceipt(c, reply)
}
