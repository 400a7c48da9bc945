package pulls

import (
	"context"
	"maps"
	"path"
	"slices"

	"github.com/open-memex/open-memex/cmd/internal/forge"
	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

func (q *inquiry) gather(ctx context.Context, asked *int) error {
	number := q.PullNumber(ctx, q.head)
	if asked != nil {
		number = *asked
	}
	branch := q.head.Branch
	if q.onDefault {
		branch = q.hub.DefaultBranch()
	}
	if branch == "" && number == 0 {
		return memex.Errorf(memex.CodeState, "HEAD is detached, so there is no branch whose pull request to find").
			WithHint("switch to a branch, or name the pull request with --pr N")
	}
	if q.onDefault && asked == nil {
		number = 0
	}
	found, err := q.about(ctx, branch, number)
	// Only from a fork can the default branch itself be up for review.
	if q.onDefault && asked == nil && found.Pull != nil && (found.Pull.State != review.PullOpen || !found.Pull.IntoDefault) {
		found = answer{}
	}
	if err != nil {
		return err
	}
	if found.Pull != nil {
		q.accept(found)
		return nil
	}
	if q.onDefault {
		if err := q.traceMerges(ctx); err != nil {
			return err
		}
	}
	return q.gatherWaiting(ctx)
}

// about returns what a branch's pull request shows, or that of a number. If nothing
// has happened there or here since it was last asked, that costs only the stamp.
func (q *inquiry) about(ctx context.Context, branch string, number int) (answer, error) {
	stamp, err := q.hub.Stamp(ctx, branch, number)
	if err != nil || stamp == "" {
		return answer{}, err
	}
	if known, ok := q.answers.get(stamp); ok && q.stillFits(known) {
		return known, nil
	}
	var pr *forge.PullRequest
	if number > 0 {
		pr, err = q.hub.PullRequest(ctx, number)
	} else {
		pr, err = q.hub.ForBranch(ctx, branch)
	}
	if err != nil || pr == nil {
		return answer{}, err
	}
	found := answerOf(pr)
	if err := q.loadShared(ctx, pr); err != nil {
		return answer{}, err
	}
	for file := range pr.Files {
		id, ok := rules.IDOf(file)
		if !ok || path.Dir(file) != q.Dir {
			continue
		}
		found.Texts[id] = nil
		if _, here := q.locate(id); here {
			if found.Texts[id], err = q.examine(ctx, pr, id, file); err != nil {
				return answer{}, err
			}
		}
	}
	q.answers.put(stamp, found)
	return found, nil
}

// stillFits is false if a memory of the pull request has come into this checkout since.
func (q *inquiry) stillFits(known answer) bool {
	for id, texts := range known.Texts {
		if _, here := q.locate(id); here && texts == nil {
			return false
		}
	}
	return true
}

func (q *inquiry) locate(id memex.ID) (memex.Location, bool) {
	if q.Memories().Has(id) {
		return memex.InRepo, true
	}
	return source.Waiting, q.ws.Waits()[id].Pushed != "" && q.ws.Source(source.Waiting).Has(id)
}

// accept takes an answer for evidence about the memories that are here.
func (q *inquiry) accept(found answer) {
	q.note(found)
	for _, id := range slices.Sorted(maps.Keys(found.Texts)) {
		at, here := q.locate(id)
		if !here || slices.ContainsFunc(q.found, func(e evidence) bool { return e.id == id }) {
			continue
		}
		f, _ := q.ws.Source(at).Read(id) // decide reports one that cannot be read
		q.found = append(q.found, evidence{id: id, at: at, pr: found.Pull, textAt: found.Texts[id].worded(f.Memory)})
	}
}

func (q *inquiry) onDefaultBranch(ctx context.Context) bool {
	if q.head.Branch != "" {
		return q.head.Branch == q.hub.DefaultBranch()
	}
	trunk, err := q.DefaultBranch(ctx)
	return err == nil && trunk.Commit == q.head.Commit
}

func (q *inquiry) note(found answer) {
	pr := found.Pull
	if pr == nil || slices.ContainsFunc(q.pulls, func(known review.PullRequest) bool { return known.URL == pr.URL && known.Number == pr.Number }) {
		return
	}
	q.pulls = append(q.pulls, *pr)
	if found.Unlisted > 0 {
		q.ws.Warn("move memories among them on with `open-memex promote`",
			"the forge does not list all files of #%d, so at least %d were not looked at", pr.Number, found.Unlisted)
	}
}
