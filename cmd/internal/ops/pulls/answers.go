package pulls

import (
	"fmt"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/forge"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/memo"
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/review"
)

// answer is what a pull request shows. Pull is nil where there is none.
type answer struct {
	Pull     *review.PullRequest
	Unlisted int
	Texts    map[memex.ID]texts
	// Until is set if the forge may yet learn of a merge.
	Until time.Time `json:",omitzero"`
}

func answerOf(pr *forge.PullRequest) answer {
	return answer{Pull: &pr.PullRequest, Unlisted: pr.Unlisted, Texts: map[memex.ID]texts{}}
}

// texts has a hash of a memory's wording at each commit that matters, so that no text is kept.
type texts map[string]string

func hashOf(m memex.Memory) string { return memex.ContentHash(review.Wording(m)) }

// worded returns m's wording at the commits that have it.
func (t texts) worded(m memex.Memory) map[string]string {
	textAt := map[string]string{}
	for commit, hash := range t {
		if hash == hashOf(m) {
			textAt[commit] = review.Wording(m)
		}
	}
	return textAt
}

// answers remembers what will not change, so that the forge is asked once.
type answers struct {
	ws         *store.Workspace
	identity   string
	kept, used map[string]answer
}

func rememberedAnswers(ws *store.Workspace, identity string) *answers {
	return &answers{ws, identity, memo.Load[map[string]answer](ws.CachePath("pulls")), map[string]answer{}}
}

func (a *answers) key(question any) string {
	return memex.ContentHash(fmt.Sprint(a.identity, question))
}

func (a *answers) get(question any) (answer, bool) {
	known, ok := a.kept[a.key(question)]
	if !ok || !known.Until.IsZero() && !a.ws.Now().Before(known.Until) {
		return answer{}, false
	}
	a.put(question, known)
	return known, true
}

func (a *answers) put(question any, found answer) { a.used[a.key(question)] = found }

// save also keeps what other branches asked, up to a size.
func (a *answers) save() {
	const most = 5000
	for key, known := range a.kept {
		if _, fresh := a.used[key]; !fresh && len(a.used) < most {
			a.used[key] = known
		}
	}
	memo.Save(a.ws.CachePath("pulls"), a.used)
}
