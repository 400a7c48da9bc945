package setup

import (
	"context"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/clients"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/memex"
)

func (d *Diagnosis) clients(ctx context.Context, project clients.Site) {
	sites := []clients.Site{project.At(true)}
	if !inHome(project) {
		sites = append(sites, project)
	}
	nearest := sites[len(sites)-1]
	detected, checks := project.Detect(), len(d.Checks)
	for _, c := range clients.Clients() {
		mentioned := slices.DeleteFunc(slices.Clone(sites), func(s clients.Site) bool { return !s.Mentioned(c) })
		for _, site := range mentioned {
			d.client(ctx, site, c)
		}
		if len(mentioned) == 0 && slices.Contains(detected, c) {
			d.add(string(c), StatusWarning, nearest.InitCommand(c), "found, but not set up")
		}
	}
	if len(d.Checks) == checks {
		d.add("clients", StatusWarning, nearest.InitCommand("NAME"), "no agent's client was found")
	}
}

func (d *Diagnosis) client(ctx context.Context, site clients.Site, c clients.Client) {
	name, repair := string(c), site.InitCommand(c)
	if site.Global {
		name += " (global)"
	}
	plan := clients.NewPlan(site)
	plan.Install(c, true)
	if len(plan.Predecessors) > 0 {
		d.add(name, StatusWarning, repair+" --yes", "%s starts the TypeScript open-memex", plan.Predecessors[0])
		return
	}
	for _, p := range plan.Problems {
		if p.Severity == memex.SeverityError {
			d.problem(name, p)
			return
		}
	}
	state := site.Inspect(c)
	switch {
	case state.Foreign:
		d.fine(name, "%s has an entry of your own, which was not started", state.Path)
	case !state.Installed:
		d.add(name, StatusError, repair, "%s has no entry for the MCP server", state.Path)
		return
	default:
		if !d.server(ctx, site, state, name, repair) {
			return
		}
	}
	var parts []string
	for _, change := range plan.Changes() {
		parts = append(parts, change.Holds)
	}
	if len(state.Unhooked) > 0 && len(state.Unhooked) < len(c.Protocol().Events) {
		d.add(name, StatusWarning, repair, "no hook runs for %s", ops.Alternatives(state.Unhooked))
	}
	if len(parts) > 0 {
		d.add(name, StatusWarning, repair, "missing or out of date: %s", strings.Join(parts, ", "))
	}
}

func (d *Diagnosis) server(ctx context.Context, site clients.Site, state clients.State, name, repair string) bool {
	tools, err := site.Probe(ctx, state)
	switch {
	case err == nil:
		d.fine(name, "the server starts, and offers %d tools", tools)
	case memex.HasCode(err, memex.CodeForbidden):
		d.add(name, StatusWarning, memex.Explain(err).Hint, "%s: %v", state.Path, err)
	case !site.Global && !site.Program.OnPath:
		d.add(name, StatusError, pathRepair(site), "%s: %v", state.Path, err)
	default:
		d.add(name, StatusError, "correct the entry's flags, or else run: "+repair, "%s: %v", state.Path, err)
	}
	return err == nil
}
