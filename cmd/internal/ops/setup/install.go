// Package setup connects open-memex to agents' clients, git and the
// forge's CI, disconnects it, and checks that it all works.
package setup

import (
	"context"
	"os"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/clients"
	"github.com/open-memex/open-memex/cmd/internal/forge"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/conflicts"
	"github.com/open-memex/open-memex/cmd/internal/ops/importexport"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// Request says what to set up or take out. With no clients, and neither Git nor
// CI, it means every client that is found.
type Request struct {
	Clients []string `arg:"[CLIENT...]" help:"<NAME>: $clients" choices:"$clients" flag:"client"`
	Global  bool     `help:"your own client settings, for every project"`
	Git     bool     `help:"the merge driver for memory files"`
	CI      bool     `help:"the job for GitHub Actions, GitLab CI or Gitea Actions"`
	Yes     bool     `help:"do not ask first; init then also replaces entries of the TypeScript open-memex" flag:"yes y"`
	DryRun  bool     `help:"show the changes, and make none"`
	// Namespace, if set, goes into the clients' commands.
	Namespace string
}

// InitRequest adds what only Init needs.
type InitRequest struct {
	Request
	Team   bool   `help:"make merging publish: trust the default branch, and add --git, --ci and a README for .memex"`
	Source string `help:"with --ci: the <REPOSITORY> that the job builds the tool from; OWNER/REPO on GitHub, else a URL"`
	Commit string `help:"with --ci: the full <HASH> of the commit to build"`
}

var InitOp = ops.Op[InitRequest, Result]{
	Run: Init, Effect: ops.Writes, Failed: Result.Failed, Command: "init",
	Summary: "Connect your agents, git and CI to open-memex",
	About: "With no flags it sets up this project for the clients that it finds. It shows its changes, backs each file up,\n" +
		"and keeps comments and other entries. The project's files hold no path of your machine, so commit them.",
	Examples: []string{
		"open-memex init",
		"open-memex init --global --client claude --client opencode",
		"open-memex init --team",
		"open-memex init --ci --source acme/open-memex --commit HASH",
	},
}

var UninstallOp = ops.Op[Request, Result]{
	Run: Uninstall, Effect: ops.Writes, Failed: Result.Failed, Command: "uninstall",
	Summary:  "Take out what init put in; memories stay",
	Examples: []string{"open-memex uninstall", "open-memex uninstall --global --client cursor", "open-memex uninstall --git --ci"},
}

// Result is what was changed or, in a dry run, would be.
type Result struct {
	DryRun  bool             `json:"dry_run"`
	Clients []clients.Client `json:"clients"`
	Changes []Change         `json:"changes"`
	// Problems are the files that were left alone.
	Problems []memex.Problem `json:"problems"`
	// Predecessors are the files with an entry of the TypeScript open-memex.
	Predecessors []string `json:"predecessors"`
	// Next is what is left for the user to do.
	Next []string `json:"next"`
	// Root is the top of the project, from which a person reads the paths.
	Root string `json:"-"`
}

// Change is what happens to one file.
type Change = clients.Change

// Failed reports whether a part of the request was not carried out.
func (r Result) Failed() bool {
	return slices.ContainsFunc(r.Problems, func(p memex.Problem) bool { return p.Severity == memex.SeverityError })
}

// Init sets up what req names. Running it again changes nothing.
func Init(ctx context.Context, ws *store.Workspace, req InitRequest) (Result, error) {
	req.Git, req.CI = req.Git || req.Team, req.CI || req.Team
	j, err := begin(ws, req, clients.Site.Detect)
	if err != nil {
		return Result{}, err
	}
	if len(j.clients) == 0 && !req.Git && !req.CI {
		return Result{}, memex.Errorf(memex.CodeNotFound, "no agent's client was found").
			WithHint("name one with --client: %s; `open-memex mcp --print-config other` serves the rest",
				ops.Alternatives(clients.Clients()))
	}
	for _, c := range j.clients {
		j.plan.Install(c, req.Yes)
	}
	for _, a := range j.plan.Approvals {
		j.next = append(j.next, string(a.Client)+": "+a.Step)
	}
	if len(j.plan.Predecessors) > 0 && req.Yes {
		j.next = append(j.next, "bring the TypeScript open-memex's memories: open-memex import")
	}
	if len(j.clients) > 0 && WantsModel(ws) {
		j.next = append(j.next, ModelStep)
	}
	if !j.site.Program.OnPath && !req.Global && len(j.clients) > 0 {
		ws.Warn(pathRepair(j.site), "the project's files start `open-memex` by name, and on PATH that is not this program")
	}
	if req.CI {
		if err := j.planWorkflow(ctx); err != nil {
			return Result{}, err
		}
	}
	if req.Team {
		j.ci.InstallTeamNote()
		j.next = append(j.next, "commit these files; from then on `open-memex submit --pr` shares drafts, and the merge publishes them")
	}
	result, err := j.finish(ctx, conflicts.InstallDriver)
	if err == nil && !req.Global && (req.Team || len(j.clients) > 0) {
		result.Next = append(result.Next, importexport.FirstSteps(ctx, ws)...)
	}
	return result, err
}

// ModelStep is among the next steps while WantsModel.
const ModelStep = "to search by meaning too (a 95 MB download that runs here): open-memex model install"

// WantsModel reports whether the user has neither installed the model nor switched it off.
func WantsModel(ws *store.Workspace) bool {
	_, err := os.Stat(ws.Paths.ModelPath())
	return err != nil && ws.Settings.Model
}

// Uninstall takes out what Init put in. Memories stay.
func Uninstall(ctx context.Context, ws *store.Workspace, req Request) (Result, error) {
	j, err := begin(ws, InitRequest{Request: req}, func(clients.Site) []clients.Client { return clients.Clients() })
	if err != nil {
		return Result{}, err
	}
	j.plan.Uninstall(j.clients)
	if req.CI {
		j.ci.UninstallWorkflow()
	}
	if !req.Global && slices.ContainsFunc(j.clients, func(c clients.Client) bool { return j.site.At(true).Inspect(c).Installed }) {
		j.next = append(j.next, "your own settings still start open-memex; to change those: open-memex uninstall --global")
	}
	return j.finish(ctx, conflicts.UninstallDriver)
}

// job is an Init or Uninstall under way.
type job struct {
	ws      *store.Workspace
	req     InitRequest
	site    clients.Site
	clients []clients.Client
	// plan is for the clients, and ci for the workflow, which is never global.
	plan, ci *clients.Plan
	next     []string
}

func begin(ws *store.Workspace, req InitRequest, unnamed func(clients.Site) []clients.Client) (*job, error) {
	site, err := siteOf(ws, req.Global, req.Namespace)
	if err == nil {
		err = check(ws, req, site)
	}
	if err != nil {
		return nil, err
	}
	j := &job{ws: ws, req: req, site: site, clients: []clients.Client{}, next: []string{}}
	j.plan, j.ci = clients.NewPlan(site), clients.NewPlan(site.At(false))
	for _, typed := range req.Clients {
		c, err := clients.ParseClient(typed)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(j.clients, c) {
			j.clients = append(j.clients, c)
		}
	}
	if len(req.Clients) == 0 && (req.Global || req.Team || !req.Git && !req.CI) {
		j.clients = append(j.clients, unnamed(site)...)
	}
	return j, nil
}

func check(ws *store.Workspace, req InitRequest, site clients.Site) error {
	switch {
	case !req.CI && req.Source+req.Commit != "":
		return memex.Errorf(memex.CodeUsage, "--source and --commit are for the workflow").WithHint("add --ci")
	case req.Git || req.CI:
		_, err := ws.Checkout()
		return err
	case !req.Global && inHome(site):
		return memex.Errorf(memex.CodeUsage, "%s is your home directory, not a project", site.Root).
			WithHint("add --global for every project, or run this inside one")
	}
	return nil
}

func (j *job) planWorkflow(ctx context.Context) error {
	host, err := forge.Locate(ctx, j.ws)
	if err != nil {
		return err
	}
	workflow := clients.Workflow{Source: j.req.Source, Commit: j.req.Commit, Forge: string(host.Kind)}
	workflow.Publish = j.ws.Settings.Trust != settings.TrustDefaultBranch && !j.req.Team
	if branch, err := gitsync.Open(j.site.Root).DefaultBranch(ctx); err == nil && branch.Remote != "" {
		workflow.Branch = branch.Name
	}
	steps, err := j.ci.InstallWorkflow(workflow)
	j.next = append(j.next, steps...)
	return err
}

type driverFunc func(context.Context, *store.Workspace, conflicts.DriverRequest) ([]conflicts.DriverChange, error)

func (j *job) finish(ctx context.Context, driver driverFunc) (result Result, err error) {
	result = Result{
		DryRun: j.req.DryRun, Root: j.ws.Project.Root, Clients: j.clients,
		Problems: append(j.plan.Problems, j.ci.Problems...), Predecessors: j.plan.Predecessors, Next: j.next,
	}
	result.Changes, err = j.apply(ctx)
	if err != nil || !j.req.Git {
		return result, err
	}
	changes, err := driver(ctx, j.ws, driverRequest(j.site, j.req.DryRun))
	for _, c := range changes {
		result.Changes = append(result.Changes, Change{For: "git", Path: c.Path, Action: clients.Update, Holds: c.Summary})
	}
	return result, err
}

func (j *job) apply(ctx context.Context) ([]Change, error) {
	changes := append(j.plan.Changes(), j.ci.Changes()...)
	var trusting []Change
	if j.req.Team && j.ws.Settings.Trust != settings.TrustDefaultBranch {
		trusting = []Change{{For: "team", Path: j.ws.Settings.Files.Repo, Action: clients.Update, Holds: "trust: default-branch"}}
	}
	changes = append(changes, trusting...)
	if j.req.DryRun || len(changes) == 0 {
		return changes, nil
	}
	defer j.ci.RemoveEmptyFolders()
	defer j.plan.RemoveEmptyFolders()
	err := j.ws.Update(ctx, memex.Personal, func(tx *store.Tx) (err error) {
		changes = slices.Concat(j.plan.Apply(tx, tx.Now()), j.ci.Apply(tx, tx.Now()), trusting)
		if len(trusting) > 0 {
			_, err = settings.Set(tx, tx.Settings.Files, "trust", string(settings.TrustDefaultBranch), true)
		}
		return err
	})
	return changes, err
}

func driverRequest(site clients.Site, dryRun bool) conflicts.DriverRequest {
	if site.Program.OnPath {
		return conflicts.DriverRequest{DryRun: dryRun}
	}
	return conflicts.DriverRequest{Binary: site.Program.Path, DryRun: dryRun}
}
