// Package memories saves, reads, changes and retires single memories.
package memories

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/redact"
)

// AddRequest is a new memory as typed. Only Content is required.
type AddRequest struct {
	Content    string   `arg:"TEXT..." agent:"One self-contained statement, with its reason"`
	Scope      string   `choices:"project personal" default:"project" agent:"project (default; a private draft until submitted) or personal (about the user, in every project)"`
	Type       string   `choices:"$types"`
	Tags       []string `help:"label it with <TAGS> (a,b)" flag:"tag tags"`
	Aliases    []string `help:"other <WORDINGS> to find it by (\"a;b\")" split:";" agent:"Other words that someone might search it by"`
	Origin     string   `help:"<WHO> claims it: $origins" choices:"$origins" agent:"Who claims it; owner-statement if the user said it"`
	Importance *int     `help:"<N> from 1 to 5; 5 never decays" default:"the setting importance_default" agent:"1 to 5; 3 is usual"`
	Expires    string   `only:"cli web" help:"leave it out of searches after <WHEN>: a date, a time such as 30d, or never"`
	Alias      string   `help:"a <NAME> that stands for --target in every search" agent:"A name that stands for target in every search"`
	Target     string   `help:"the <NAME> that --alias stands for"`
	Source     string   `help:"<HOW> it came: $sources" complete:"$sources" choices:"tool inference user" agent:"inference if you concluded it yourself"`
	Session    string
	Place
}

var AddOp = ops.Op[AddRequest, Added]{
	Run: Add, Effect: ops.Writes, Command: "add", Tool: "memory_add", Set: ops.Core, Route: "POST /api/add",
	Summary: "Save a memory",
	About:   "A project memory waits in your outbox, private and searchable, until you submit it.",
	Examples: []string{
		`open-memex add "Amounts are integer cents" --type decision --tag money`,
		`open-memex add "I prefer table tests" --scope personal`,
		`open-memex add "Retries back off to 30 s" --anchor pay/retry.go:40-58`,
		`open-memex add "Tests never sleep" --applies-to '*_test.go' --forbid 'time\.Sleep'`,
		`git log -1 --format=%B | open-memex add -`,
	},
	ForAgent: "Save one durable statement that the user made, without being asked. Offer inferred ones first. " +
		"Give applies_to or anchors, so that it comes back at those files. No secrets, guesses or what the code already says.",
}

// Added is the outcome of Add.
type Added struct {
	ID memex.ID `json:"id"`
	// Created is false if a live memory already said the same, and was confirmed.
	Created  bool           `json:"created"`
	Similar  []memex.ID     `json:"similar"`
	Redacted bool           `json:"redacted"`
	Location memex.Location `json:"location"`
	// Matches is set for a memory with a guard.
	Matches *view.Reach `json:"matches,omitempty"`
}

// maxSimilar is how many near duplicates a reply names.
const maxSimilar = 5

// Add saves a memory in the outbox or the personal store.
func Add(ctx context.Context, ws *store.Workspace, req AddRequest) (added Added, err error) {
	at, err := ws.Access.Destination(req.Scope, memex.Project)
	if err != nil {
		return Added{}, err
	}
	m, err := req.memory(ws, at)
	if err != nil {
		return Added{}, err
	}
	err = ws.Update(ctx, at.Scope(), func(tx *store.Tx) (err error) {
		if m, err = cleanStatement(tx, m); err != nil {
			return err
		}
		added, err = save(tx, at, m)
		return err
	})
	if err == nil && added.Created && m.Expired(ws.Now()) {
		ws.Warn("`open-memex edit "+string(m.ID)+" --expires never` brings it back", "%s has expired already, so no search will find it", m.ID)
	}
	if err == nil && added.Created {
		added.Matches = reach(ctx, ws, m)
		added.noteSimilar(ws, ws.Rewordings(index.TextOf(m), at.Scope()))
	}
	return added, err
}

func (a *Added) noteSimilar(ws *store.Workspace, near []index.Entry) {
	for _, e := range near {
		if e.Live(ws.Now()) && !e.IsDigest() && e.ID != a.ID && !slices.Contains(a.Similar, e.ID) && len(a.Similar) < maxSimilar {
			a.Similar = append(a.Similar, e.ID)
		}
	}
}

// cleanStatement is tx.Clean that also refuses a text of which masking leaves nothing.
func cleanStatement(tx *store.Tx, m memex.Memory) (memex.Memory, error) {
	m, err := tx.Clean(m)
	if err == nil && strings.TrimSpace(strings.ReplaceAll(m.Content, redact.Placeholder, "")) == "" {
		err = memex.Errorf(memex.CodeInvalid, "the whole text is secret or <private>, so there is nothing to save").
			WithHint("say where the secret is kept rather than what it is")
	}
	return m, err
}

// save writes m, which is already clean, or confirms the live memory that says the same.
func save(tx *store.Tx, at memex.Location, m memex.Memory) (Added, error) {
	snapshot, err := tx.Snapshot(at.Scope())
	if err != nil {
		return Added{}, err
	}
	added := Added{ID: m.ID, Created: true, Similar: []memex.ID{}, Redacted: tx.Redacted(), Location: at}
	if known, ok := rules.Known(snapshot.Equal(m.Content), tx.Now(), rules.IsOurs); ok {
		added.ID, added.Created, added.Location = known.ID, false, source.Of(known.Location).Name
		return added, repeat(tx, known, m)
	}
	if err := tx.VetAgentText(at, append([]string{m.Content}, m.Aliases...)...); err != nil {
		return Added{}, err
	}
	added.noteSimilar(tx.Workspace, snapshot.Similar(m.Content))
	_, err = tx.Put(at, m)
	return added, err
}

func (req AddRequest) memory(ws *store.Workspace, at memex.Location) (m memex.Memory, err error) {
	m = memex.New(req.Content, ws.Now())
	m.Tags, m.Aliases, m.Session = rules.Tags(req.Tags), req.Aliases, req.Session
	m.Alias, m.Target = req.Alias, req.Target
	m.Importance = ws.Settings.ImportanceDefault
	var typeErr, sourceErr, expiryErr error
	m.Type, typeErr = rules.Optional("type", req.Type, memex.Types())
	m.Source, m.Origin, sourceErr = provenance(ws, req.Source, req.Origin)
	m.ExpiresAt, expiryErr = rules.ParseExpiry(req.Expires, ws.Now())
	importanceErr := setImportance(&m, req.Importance)
	m.Normalize()
	if err := cmp.Or(typeErr, sourceErr, expiryErr, importanceErr, m.Validate()); err != nil {
		return m, err
	}
	place, err := req.resolve(ws, at)
	place.applyTo(&m)
	return m, err
}

// provenance reads a source and an origin. What an agent saves is its own
// observation unless it says otherwise.
func provenance(ws *store.Workspace, typedSource, typedOrigin string) (memex.Source, memex.Origin, error) {
	how, err := rules.Optional("source", cmp.Or(typedSource, string(ws.DefaultSource())), memex.Sources())
	if err != nil {
		return "", "", err
	}
	origin, err := rules.Optional("origin", typedOrigin, memex.Origins())
	if how == memex.SourceTool || how == memex.SourceInference {
		origin = cmp.Or(origin, memex.AgentObservation)
	}
	return how, origin, err
}

// setImportance refuses 0 itself, which a Memory would take for "not set".
func setImportance(m *memex.Memory, importance *int) error {
	if importance == nil {
		return nil
	}
	m.Importance = *importance
	return memex.CheckImportance(*importance)
}
