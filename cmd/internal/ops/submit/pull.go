package submit

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/forge"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/cmd/internal/view"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

const remoteTimeout = time.Minute

// proposal is a `submit --pr` under way. It builds its commit beside the checkout, and
// changes the store only after the push, so whatever fails, it can be run again.
type proposal struct {
	*submission
	store.Checkout
	host forge.Host
	// hub is nil if there is no token for the host, and noHub then says why.
	hub   forge.Forge
	noHub error
	// target is the pull request's base. branch has no Commit until it is on the remote.
	target, branch gitsync.Branch
}

func submitAsPullRequest(ctx context.Context, ws *store.Workspace, req Request) (Submitted, error) {
	req.All = req.All || len(req.IDs) == 0 && !req.Changes
	p, err := newProposal(ctx, ws, req)
	if err != nil {
		return Submitted{}, err
	}
	if err := p.findBranch(ctx); err != nil {
		return Submitted{}, err
	}
	files, err := p.files(ctx)
	if err != nil {
		return Submitted{}, err
	}
	p.warnOfWhatStays()
	result := Submitted{
		IDs: view.List(p.ids()), Branch: p.branch.Name, Next: []string{},
		Superseded: view.List(p.superseded), Redacted: p.redacted, DryRun: req.DryRun,
	}
	if req.DryRun || len(files) == 0 && p.branch.Commit == "" {
		return result, nil
	}
	if result.Commit, err = p.push(ctx, files); err != nil {
		return Submitted{}, err
	}
	result.Pushed = true
	return result, p.open(ctx, &result)
}

func newProposal(ctx context.Context, ws *store.Workspace, req Request) (*proposal, error) {
	c, err := ws.WritableCheckout()
	if err := cmp.Or(err, req.validate()); err != nil {
		return nil, err
	}
	if ws.Access.Guest {
		return nil, memex.Errorf(memex.CodeForbidden, "only the owner may push and open a pull request").WithHint("submit without it, which only commits")
	}
	p := &proposal{Checkout: c}
	if p.target, err = fetchTarget(ctx, c, req.Base); err != nil {
		return nil, err
	}
	if !req.DryRun {
		c.DropArrivedCopies(ctx)
	}
	if p.host, err = forge.Locate(ctx, ws); err != nil {
		return nil, err
	}
	p.hub, p.noHub = p.host.Connect(ctx)
	p.submission, err = newSubmission(ctx, ws, c, req)
	return p, err
}

func fetchTarget(ctx context.Context, c store.Checkout, base string) (target gitsync.Branch, err error) {
	remotes, err := c.Remotes(ctx)
	if err != nil {
		return target, err
	}
	if len(remotes) == 0 {
		return target, memex.Errorf(memex.CodeGit, "this repository has no remote to push to").
			WithHint("add one with `git remote add origin URL`, or submit without --pr")
	}
	target = gitsync.Branch{Remote: remotes[0].Name, Name: strings.TrimPrefix(base, remotes[0].Name+"/")}
	if base == "" {
		if target.Name, err = c.RemoteDefault(ctx, target.Remote, remoteTimeout); err != nil {
			return target, err
		}
	}
	if target.Name != "" {
		target.Commit, err = c.FetchBranch(ctx, target, remoteTimeout)
	}
	if err == nil && target.Commit == "" {
		err = memex.Errorf(memex.CodeGit, "%s has no branch %s for a pull request to target", target.Remote, cmp.Or(target.Name, "yet")).
			WithHint("push the project first, or name a branch with --base")
	}
	return target, err
}

// files returns what the commit changes, by path. A nil content deletes the file.
func (p *proposal) files(ctx context.Context) (files map[string][]byte, err error) {
	if p.parent, err = p.memoriesAt(ctx, cmp.Or(p.branch.Commit, p.target.Commit)); err != nil {
		return nil, err
	}
	forgotten := p.followUp()
	if err := p.gather(); err != nil {
		return nil, err
	}
	p.items = append(p.items, forgotten...)
	if p.branch.Name == "" && len(p.items) > 0 {
		if err := p.nameBranch(ctx); err != nil {
			return nil, err
		}
	}
	files = map[string][]byte{}
	for _, it := range slices.Concat(p.items, p.predecessors) {
		switch file := path.Join(p.Dir, it.name); {
		case it.edit == gitsync.EditDeleted:
			files[file] = nil
		case it.rewrite || p.requested[it.ID]:
			if files[file], err = memex.Encode(it.Memory); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

// followUp asks again for what has changed here since it was pushed, and returns what
// was forgotten. The rest stays as it is on the branch, where a reviewer may have changed it.
func (p *proposal) followUp() (forgotten []*item) {
	waits := p.ws.Waits()
	for _, id := range slices.Sorted(maps.Keys(waits)) {
		if waits[id].Pushed == "" || waits[id].Branch != p.branch.Name {
			continue
		}
		there := p.parent[id]
		switch f, err := p.ws.Source(source.Waiting).Read(id); {
		case err == nil && (f.Revision() != waits[id].Pushed || p.branch.Commit == ""):
			p.req.IDs = append(p.req.IDs, string(id))
		case memex.HasCode(err, memex.CodeNotFound) && there != nil:
			forgotten = append(forgotten, &item{Memory: there.Memory, name: there.name, edit: gitsync.EditDeleted})
			p.reinstate(there.Memory)
		}
	}
	return forgotten
}

func (p *proposal) reinstate(gone memex.Memory) {
	for _, id := range rules.ReplacedBy(gone) {
		if old, err := p.predecessor(id); err == nil {
			old.rewrite = rules.Reinstate(&old.Memory, gone.ID)
		}
	}
}

// memoriesAt reads a commit's memories. A file that is broken there is none of ours to touch.
func (p *proposal) memoriesAt(ctx context.Context, commit gitsync.Hash) (map[memex.ID]*item, error) {
	files, err := p.Files(ctx, commit, p.Dir)
	if err != nil {
		return nil, err
	}
	names := slices.Collect(maps.Keys(files))
	hashes := make([]gitsync.Hash, len(names))
	for i, name := range names {
		hashes[i] = files[name]
	}
	blobs, err := p.Blobs(ctx, hashes...)
	memories := map[memex.ID]*item{}
	for i, blob := range blobs {
		id, ok := rules.IDOf(names[i])
		if m, _, err := memex.Decode(blob, id, memex.InRepo); ok && err == nil {
			memories[id] = &item{Memory: m, name: names[i]}
		}
	}
	return memories, err
}

// push returns no commit if the branch had all of files already.
func (p *proposal) push(ctx context.Context, files map[string][]byte) (commit gitsync.Hash, err error) {
	if len(files) == 0 {
		return "", nil
	}
	parent := cmp.Or(p.branch.Commit, p.target.Commit)
	message := cmp.Or(p.req.Message, p.ws.Settings.CommitPrefix+commitMessage(p.items))
	if commit, err = p.CommitOnto(ctx, parent, files, message); err != nil {
		return "", err
	}
	if commit == p.target.Commit {
		return "", memex.Errorf(memex.CodeState, "%s has all of this already", p.target).WithHint("`git pull` brings it here")
	}
	if _, err := p.PushFrom(ctx, string(commit), p.branch, remoteTimeout); err != nil {
		return "", memex.Explain(err).WithHint("the drafts are still in the outbox; mend what git reports, and run this again")
	}
	p.branch.Commit = commit
	if commit == parent {
		commit = ""
	}
	onTarget, err := p.Files(ctx, p.target.Commit, p.Dir)
	return commit, cmp.Or(err, p.ws.Update(context.WithoutCancel(ctx), memex.Project, func(tx *store.Tx) error { return p.record(tx, onTarget) }))
}

// record moves what was pushed to the waiting memories. One that was edited meanwhile keeps the edit, for the next run.
func (p *proposal) record(tx *store.Tx, onTarget map[string]gitsync.Hash) (err error) {
	for _, it := range p.items {
		if it.edit == gitsync.EditDeleted {
			err = cmp.Or(err, tx.EndWait(it.ID))
			continue
		}
		m := it.Memory
		if now, findErr := tx.FindAnywhere(string(it.ID)); findErr == nil && it.seen != "" && now.Revision() != it.seen {
			m = now.Memory
		}
		err = cmp.Or(err, tx.NoteSubmitted(m, store.Wait{Branch: p.branch.Name, Pushed: it.Revision(), Replaces: onTarget[it.name]}))
	}
	return err
}
