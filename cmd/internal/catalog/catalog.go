// Package catalog lists every operation, with its rendering for people and for
// models. The front ends offer what they find here.
package catalog

import (
	"github.com/open-memex/open-memex/cmd/internal/cli/show"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/ops/admin"
	"github.com/open-memex/open-memex/cmd/internal/ops/check"
	"github.com/open-memex/open-memex/cmd/internal/ops/conflicts"
	"github.com/open-memex/open-memex/cmd/internal/ops/facts"
	"github.com/open-memex/open-memex/cmd/internal/ops/follow"
	"github.com/open-memex/open-memex/cmd/internal/ops/importexport"
	"github.com/open-memex/open-memex/cmd/internal/ops/learn"
	"github.com/open-memex/open-memex/cmd/internal/ops/links"
	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/ops/model"
	"github.com/open-memex/open-memex/cmd/internal/ops/pages"
	"github.com/open-memex/open-memex/cmd/internal/ops/pulls"
	"github.com/open-memex/open-memex/cmd/internal/ops/search"
	"github.com/open-memex/open-memex/cmd/internal/ops/session"
	"github.com/open-memex/open-memex/cmd/internal/ops/setup"
	"github.com/open-memex/open-memex/cmd/internal/ops/stale"
	"github.com/open-memex/open-memex/cmd/internal/ops/stats"
	"github.com/open-memex/open-memex/cmd/internal/ops/submit"
	"github.com/open-memex/open-memex/cmd/internal/ops/sync"
	"github.com/open-memex/open-memex/cmd/internal/ops/tidy"
	"github.com/open-memex/open-memex/cmd/internal/ops/tokens"
	"github.com/open-memex/open-memex/cmd/internal/ops/triage"
	"github.com/open-memex/open-memex/cmd/internal/reply"
)

// Entry is an operation with its renderings, which take what Run takes and returns.
type Entry struct {
	ops.Untyped
	// Show is nil if the command only heads others.
	Show func(p *show.Printer, request, result any)
	// Reply is nil if the tool answers in JSON.
	Reply func(request, result any) string
}

// Section is a part of the help.
type Section struct {
	Title   string
	Entries []Entry
}

// Sections lists the operations in the order of the help. A command comes after the one that heads it.
func Sections() []Section {
	return []Section{
		{"Memories", []Entry{
			entry(memories.AddOp, show.Added, reply.Added),
			entry(memories.ListOp, show.Page, reply.Page),
			entry(memories.GetOp, show.Details, reply.Details),
			entry(memories.EditOp, show.Edited, nil),
			entry(memories.SupersedeOp, show.Superseded, reply.Superseded),
			entry(memories.ForgetOp, show.Each(show.StatusChange[memories.ForgetRequest]), reply.Forgotten),
			entry(memories.StatusOp, show.StatusChange, nil),
			entry(search.SearchOp, show.Found, reply.Found),
			entry(search.AskOp, show.Answer, reply.Answer),
			entry(search.ReindexOp, show.Reindexed, nil),
			entry(model.Op, show.Model[ops.None], nil),
			entry(model.InstallOp, show.Model[model.InstallRequest], nil),
			entry(model.StatusOp, show.Model[ops.None], nil),
			entry(model.RemoveOp, show.Model[ops.None], nil),
		}},
		{"Review", []Entry{
			entry(submit.StatusOp, show.SyncStatus, reply.SyncStatus),
			entry(triage.Op, show.Reviewed, nil),
			entry(submit.ProposeOp, show.Proposed, reply.Proposed),
			entry(submit.SubmitOp, show.Submitted, reply.Submitted),
			entry(submit.PromoteOp, show.Each(show.Promoted), reply.Promoted),
			entry(pulls.PRStatusOp, show.PRStatus, reply.PRStatus),
			entry(conflicts.ResolveOp, show.Resolved, reply.Resolved),
		}},
		{"Team", []Entry{
			entry(stale.ActOp, nil, reply.Stale),
			entry(stale.ListOp, show.Stale, nil),
			entry(stale.DiffOp, show.StaleDiff, nil),
			entry(stale.FlagOp, show.Flagged, nil),
			entry(stale.RevalidateOp, show.Revalidated, nil),
			entry(check.Op, show.Checked, nil),
			entry(sync.PullOp, show.Exchange, nil),
			entry(sync.PushOp, show.Exchange, nil),
			entry(sync.SyncOp, show.Synced, nil),
			entry(follow.Op, show.Following[follow.Request], nil),
			entry(follow.UnfollowOp, show.Following[follow.UnfollowRequest], nil),
		}},
		{"Facts, links and upkeep", []Entry{
			entry(facts.Op, nil, nil),
			entry(facts.SetOp, show.Receipt, nil),
			entry(facts.ApplyOp, show.Receipt, nil),
			entry(facts.InspectOp, show.Slot, nil),
			entry(facts.ProfileOp, show.Slots, nil),
			entry(facts.ContextOp, show.Slots, nil),
			entry(facts.ForgetOp, show.Receipt, nil),
			entry(links.RelateOp, show.Related, reply.Related),
			entry(links.GraphOp, show.Graph, reply.Graph),
			entry(memories.UsefulOp, show.Confirmed, reply.Confirmed),
			entry(stats.Op, show.Stats, reply.Stats),
			entry(tidy.Op, show.Tidied, nil),
		}},
		{"Agents", []Entry{
			entry(setup.InitOp, show.Setup, nil),
			entry(setup.UninstallOp, show.Setup, nil),
			entry(setup.DoctorOp, show.Diagnosis, nil),
			entry(session.ContextOp, show.Brief, reply.Brief),
			entry(learn.Op, show.Learned, nil),
			entry(session.CaptureOp, show.Captures, nil),
			entry(tokens.Op, show.Tokens, nil),
			entry(tokens.CreateOp, show.Token, nil),
			entry(tokens.ListOp, show.Tokens, nil),
			entry(tokens.RevokeOp, show.Revoked, nil),
		}},
		{"Store", []Entry{
			entry(admin.WhereOp, show.Paths, nil),
			entry(admin.ConfigOp, show.Settings, nil),
			entry(admin.GetOp, show.Setting, nil),
			entry(admin.SetOp, show.SettingChange, nil),
			entry(importexport.ImportOp, show.Imported, nil),
			entry(importexport.ExportOp, show.Exported, nil),
			entry(admin.InventoryOp, show.Inventory, nil),
			entry(admin.ScopesOp, show.Folders, nil),
			entry(admin.MigrateOp, show.Migrated, nil),
			entry(importexport.DistillOp, show.Distilled, nil),
		}},
		{"Pages", []Entry{
			entry(pages.AboutOp, nil, nil),
			entry(pages.InboxOp, nil, nil),
			entry(pages.SearchOp, nil, nil),
			entry(pages.AttentionOp, nil, nil),
			entry(pages.GraphOp, nil, nil),
			entry(pages.MemoryOp, nil, nil),
			entry(pages.HistoryOp, nil, nil),
			entry(pages.CodeOp, nil, nil),
			entry(pages.CardsOp, nil, nil),
			entry(pages.PendingOp, nil, nil),
			entry(pages.MatchesOp, nil, nil),
			entry(pages.MergeOp, nil, nil),
			entry(pages.TagsOp, nil, nil),
			entry(pages.HelpingOp, nil, nil),
			entry(pages.FoldersOp, nil, nil),
			entry(submit.DestinationOp, nil, nil),
			entry(memories.KeepPrivateOp, nil, nil),
		}},
	}
}

// All lists the entries of every section.
func All() []Entry {
	var all []Entry
	for _, section := range Sections() {
		all = append(all, section.Entries...)
	}
	return all
}

// entry lets the compiler check that the renderings fit the operation.
func entry[Request, Result any](
	op ops.Op[Request, Result],
	forPeople func(*show.Printer, Request, Result),
	forModels func(Request, Result) string,
) Entry {
	e := Entry{Untyped: op.Untyped()}
	if forPeople != nil {
		e.Show = func(p *show.Printer, request, result any) { forPeople(p, *request.(*Request), result.(Result)) }
	}
	if forModels != nil {
		e.Reply = func(request, result any) string { return forModels(*request.(*Request), result.(Result)) }
	}
	return e
}
