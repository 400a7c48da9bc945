package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/catalog"
	"github.com/open-memex/open-memex/cmd/internal/cli/show"
	"github.com/open-memex/open-memex/cmd/internal/ops/importexport"
	"github.com/open-memex/open-memex/cmd/internal/ops/learn"
	"github.com/open-memex/open-memex/cmd/internal/ops/links"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/ops/model"
	"github.com/open-memex/open-memex/cmd/internal/ops/search"
	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/cmd/internal/ops/setup"
	"github.com/open-memex/open-memex/cmd/internal/ops/triage"
	"github.com/open-memex/open-memex/cmd/internal/textutil"
	"github.com/open-memex/open-memex/memex"
)

// converse runs an operation. Those named here need the terminal or the
// process's streams: to ask first, to mark what matched, or to pass data through.
func (c *call) converse(entry catalog.Entry, request any) (any, error) {
	var err error
	switch req := request.(type) {
	case *memories.EditRequest:
		if c.wantsEditor() {
			return c.editInEditor(*req)
		}
	case *memories.ForgetRequest:
		err = c.confirmForget(req)
	case *search.Request:
		req.Highlight = c.highlights()
	case *search.AskRequest:
		req.Highlight = c.highlights()
	case *session.BriefRequest:
		if len(c.args) > 0 && !c.flags.IsSet("file") { // they are what a shell makes of --file *.go
			err = c.usageError("unexpected argument %.40q; paths go after --file", c.args[0])
		}
	case *links.GraphRequest:
		return c.graph(*req)
	case *importexport.ImportRequest:
		err = c.connectImport(req)
	case *learn.Request:
		req.Progress = c.progress("reading history")
	case *importexport.ExportRequest:
		return c.export(*req)
	case *triage.Request:
		return c.review()
	case *model.InstallRequest:
		req.Progress = c.progress("downloading")
	case *setup.InitRequest:
		return c.init(req)
	case *setup.Request:
		return c.setUp(req, func() (setup.Result, error) { return setup.Uninstall(c.ctx, c.ws, *req) })
	}
	if err != nil {
		return nil, err
	}
	return entry.Run(c.ctx, c.ws, request)
}

// highlights reports whether the output will show them.
func (c *call) highlights() bool { return !c.flags.Bool("json") && show.New(c.streams.Out).Colour }

// confirmForget ties the request to the texts that the person saw.
func (c *call) confirmForget(req *memories.ForgetRequest) error {
	if req.Yes || !c.interactive() {
		return nil
	}
	var seen []string
	for _, id := range append([]string{req.ID}, req.More...) {
		v, err := memories.Get(c.ctx, c.ws, memories.GetRequest{ID: id})
		if err != nil {
			return err
		}
		c.notes().Memory(v)
		seen = append(seen, v.Ref())
	}
	question := "Forget this memory?"
	if len(seen) > 1 {
		question = "Forget these memories?"
	}
	if !c.confirm(question) {
		return memex.Errorf(memex.CodeUsage, "nothing was forgotten").WithHint("answer y, or pass --yes")
	}
	req.ID, req.More = seen[0], seen[1:]
	return nil
}

func (c *call) graph(req links.GraphRequest) (links.Result, error) {
	graph, err := links.Graph(c.ctx, c.ws, req)
	if graph.Truncated {
		c.ws.Warn("raise --limit, lower --depth, or start from another memory", "the graph stops at %d memories", len(graph.Nodes))
	}
	return graph, err
}

func (c *call) connectImport(req *importexport.ImportRequest) error {
	if len(c.args) > 0 && req.Path == "" {
		return c.usageError("the path is empty")
	}
	req.Stdin = c.streams.In
	req.Progress = c.progress("importing")
	req.Accept = func(f importexport.Found) bool {
		count := textutil.Plural(f.New, "new memory", "new memories")
		return c.interactive() && c.confirm(fmt.Sprintf("Import %s (%s, %s)?", f.Path, count, f.Scope))
	}
	req.AcceptUpdate = func(outdated []importexport.Outdated) bool {
		if !c.interactive() {
			return false
		}
		show.Outdated(c.notes(), outdated)
		return c.confirm("Retire these, for what their files say now?")
	}
	return nil
}

// export holds the lines back for --json, which promises one value, and from a
// terminal, which must not get control characters.
func (c *call) export(req importexport.ExportRequest) (importexport.Exported, error) {
	req.Stdout = c.streams.Out
	toFile := req.Path != "" && req.Path != "-"
	if toFile || !c.flags.Bool("json") && !show.IsTerminal(c.streams.Out) {
		return importexport.Export(c.ctx, c.ws, req)
	}
	if req.IsArchive() {
		return importexport.Exported{}, c.usageError("an archive needs -o FILE, or a pipe")
	}
	var held bytes.Buffer
	req.Stdout = &held
	result, err := importexport.Export(c.ctx, c.ws, req)
	result.Memories = []json.RawMessage{}
	for line := range bytes.Lines(held.Bytes()) {
		result.Memories = append(result.Memories, line)
	}
	return result, err
}

// init offers the model to a person. The download is never implied by --yes.
func (c *call) init(req *setup.InitRequest) (setup.Result, error) {
	asks := c.interactive() && !req.Yes && !req.DryRun
	result, err := c.setUp(&req.Request, func() (setup.Result, error) { return setup.Init(c.ctx, c.ws, *req) })
	if err != nil || !asks || !setup.WantsModel(c.ws) || !c.confirm("Download a model (95 MB), to search by meaning too? It runs here.") {
		return result, err
	}
	if _, err := model.Install(c.ctx, c.ws, model.InstallRequest{Progress: c.progress("downloading")}); err != nil {
		c.ws.Report(memex.ProblemOf("", err)) // the set-up itself is done
	}
	result.Next = slices.DeleteFunc(result.Next, func(step string) bool { return step == setup.ModelStep })
	return result, nil
}

// setUp shows a person the changes, and asks before run makes them.
func (c *call) setUp(req *setup.Request, run func() (setup.Result, error)) (setup.Result, error) {
	req.Namespace = c.flags.String("namespace")
	if c.interactive() && !req.Yes && !req.DryRun {
		req.DryRun = true
		if err := c.confirmSetup(req, run); err != nil {
			return setup.Result{}, err
		}
		req.DryRun = false
	}
	// The files are read afresh: a running client may have written them meanwhile.
	result, err := run()
	if err != nil && !c.flags.Bool("json") {
		c.notes().Changes(result)
	}
	return result, err
}

func (c *call) confirmSetup(req *setup.Request, preview func() (setup.Result, error)) error {
	result, err := preview()
	if err == nil && len(result.Predecessors) > 0 {
		c.notes().Line("The TypeScript open-memex is set up in %s.", strings.Join(result.Predecessors, " and "))
		req.Yes = c.confirm("Replace its entries? Its memories stay as they are.")
		result, err = preview()
	}
	if err != nil || len(result.Changes) == 0 {
		return err
	}
	c.notes().Changes(result)
	if !c.confirm("Go ahead?") {
		return memex.Errorf(memex.CodeUsage, "nothing was changed").WithHint("answer y, or pass --yes")
	}
	return nil
}
