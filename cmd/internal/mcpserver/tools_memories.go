package mcpserver

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/modeltext"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

func memoryTools() []tool {
	tags := list("tags", "", ",")
	aliases := list("aliases", "Other words that someone might search it by", ";")
	return []tool{{
		name:        "memory_add",
		description: "Save one durable statement that the user made, without being asked. Offer inferred ones first. No secrets, guesses or what the code already says.",
		effect:      writes,
		params: []param{
			text("content", "One self-contained statement, with its reason").required(),
			choice("type", "", memex.Types()...),
			choice("scope", "project (default; a private draft until submitted) or personal (about the user, in every project)", memex.Project, memex.Personal),
			tags, aliases,
			text("alias", "A name that stands for target in every search"), text("target", ""),
			choice("source", "inference if you concluded it yourself", memex.SourceTool, memex.SourceInference, memex.SourceUser),
			choice("origin", "Who claims it; owner-statement if the user said it", memex.Origins()...),
			integer("importance", "1 to 5, default 3"),
			list("anchors", "The code it speaks of, as path or path:40-58", "\n"),
		},
		run: with(add),
	}, {
		name:        "memory_list",
		description: "List memories, newest first.",
		params: []param{
			scopeParam(memex.Project), text("type", ""), integer("limit", "Default 20"), integer("offset", ""),
			choice("include", "all adds retired ones", "active", "all"),
		},
		run: with(listMemories),
	}, {
		name:        "memory_get",
		description: "Read one memory in full, with its review record.",
		params:      []param{idParam()},
		run:         with(get),
		unbounded:   true,
	}, {
		name:        "memory_supersede",
		description: "Replace a memory that no longer holds, instead of adding a second one. Type, tags and aliases are inherited unless given.",
		effect:      writes,
		params:      []param{idParam(), text("content", "The new statement").required(), text("type", ""), tags, list("aliases", "", ";")},
		run:         with(supersede),
	}, {
		name:        "memory_forget",
		description: "Delete a memory. First list again, read it back to the user and get a yes.",
		effect:      destroys,
		params:      []param{idParam(), boolean("soft", "Retract it for good, but keep the file")},
		run:         with(forget),
	}}
}

// byID is the arguments of a tool that takes only an id.
type byID struct {
	ID string `json:"id"`
}

func add(ctx context.Context, ws *store.Workspace, req memories.AddRequest) (string, error) {
	req.Source = cmp.Or(req.Source, string(memex.SourceTool))
	added, err := memories.Add(ctx, ws, req)
	if err != nil {
		return "", err
	}
	reply := fmt.Sprintf("Saved id=%s (%s).", added.ID, added.Location)
	if !added.Created {
		reply = fmt.Sprintf("Already known as id=%s; counted as a confirmation.", added.ID)
	}
	return reply + sentence(added.Redacted, maskedNote) +
		sentence(len(added.Similar) > 0, "Similar to "+ids(added.Similar)+": next time, supersede a memory that is out of date."), nil
}

func listMemories(_ context.Context, ws *store.Workspace, req memories.ListRequest) (string, error) {
	const mostThatFit = 100
	req.Limit = min(req.Limit, mostThatFit)
	page, err := memories.List(ws, req)
	if err != nil {
		return "", err
	}
	if len(page.Memories) == 0 {
		return fmt.Sprintf("No memories here (%d in all). Scope both includes the personal ones.", page.Total), nil
	}
	reply, shown := numbered(page.Memories, req.Offset+1)
	if next := req.Offset + shown; next < page.Total {
		reply += fmt.Sprintf("\n%d more of %d left out; go on with offset=%d.", page.Total-next, page.Total, next)
	}
	return reply, nil
}

func get(_ context.Context, ws *store.Workspace, req byID) (string, error) {
	v, err := memories.Get(ws, req.ID)
	if err != nil {
		return "", err
	}
	lines := []string{modeltext.Memory(v)}
	row := func(name, value string) {
		if value != "" {
			lines = append(lines, name+": "+modeltext.Text(value))
		}
	}
	row("tags", strings.Join(v.Tags, ", "))
	row("aliases", strings.Join(v.Aliases, "; "))
	row("alias", v.Alias)
	row("target", v.Target)
	row("importance", fmt.Sprint(v.Importance))
	for _, anchor := range v.Anchors {
		row("anchor", anchor.String())
	}
	for _, link := range v.Links {
		row(string(link.Type), "id="+string(link.To))
	}
	row("supersedes", string(v.Supersedes))
	row("proposed by", v.ProposedBy)
	row("approved by", v.ApprovedBy)
	row("review note", v.ReviewNote)
	row("location", string(v.Location))
	row("revision", string(v.Revision))
	return modeltext.Fence(strings.Join(lines, "\n")), nil
}

func supersede(ctx context.Context, ws *store.Workspace, req memories.SupersedeRequest) (string, error) {
	req.Source = string(memex.SourceTool)
	result, err := memories.Supersede(ctx, ws, req)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("Saved id=%s, which supersedes id=%s.", result.ID, result.Supersedes) + sentence(result.Redacted, maskedNote) +
		sentence(result.Pending, pendingNote), nil
}

func forget(ctx context.Context, ws *store.Workspace, req memories.ForgetRequest) (string, error) {
	change, err := memories.Forget(ctx, ws, req)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("id=%s is %s.", change.ID, change.Status) +
		sentence(change.InHistory, "Git's history keeps a copy of what was committed or synced.") +
		sentence(change.Location == memex.InRepo, "The change is in the work tree until it is submitted."), nil
}
