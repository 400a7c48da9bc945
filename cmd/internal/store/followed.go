package store

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/store/memo"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/gitsync"
	"github.com/open-memex/open-memex/memex"
)

// FollowedKey names its source in the copy of a followed memory.
const FollowedKey = "followed"

// Following is another repository whose published memories this user's copy of the project reads.
type Following struct {
	Name     string       `json:"name"`
	URL      string       `json:"url"`
	Commit   gitsync.Hash `json:"commit"`
	Memories int          `json:"memories"`
}

func (w *Workspace) followingPath() string { return w.Paths.State(memex.Project, "following.json") }

// Following returns the sources in the order of their names.
func (w *Workspace) Following() []Following { return memo.Load[[]Following](w.followingPath()) }

// SourceName returns the name of the source of a foreign memory, or "".
func SourceName(f memex.File) (name string) {
	kind := source.Of(f.Location)
	if i := slices.IndexFunc(f.Extras, func(e memex.Extra) bool { return e.Key == FollowedKey }); kind.Foreign && kind.Folder == "" && i >= 0 {
		_ = json.Unmarshal(f.Extras[i].JSON(), &name) // we wrote it
		return name
	}
	return kind.Folder
}

// SetFollowed replaces the copies of one source. All sources share a folder, and so
// one index; where two have the same id, the later one's gets its name before it.
func (tx *Tx) SetFollowed(from Following, memories []memex.Memory) error {
	copies := tx.Source(source.Followed)
	old, others, err := tx.copiesOf(from.Name)
	if err != nil {
		return err
	}
	for _, m := range memories {
		if others[strings.ToLower(string(m.ID))] {
			m.ID = memex.ID(from.Name + "-" + string(m.ID))
		}
		m.Extras = []memex.Extra{{Key: FollowedKey, Value: strconv.Quote(from.Name)}}
		m, err := tx.Clean(m)
		if err != nil {
			tx.Warn("", "a memory of %s is left out: %v", from.Name, err)
			continue
		}
		m.ReviewState, m.ApprovedHash = memex.Published, m.ApprovalHash()
		from.Memories++
		was, had := old[m.ID]
		delete(old, m.ID)
		if had && was.Revision() == m.Revision() {
			continue
		}
		if err := tx.write(copies, m); err != nil {
			return err
		}
	}
	return tx.saveFollowing(old, append(tx.followingBut(from.Name), from))
}

// Unfollow erases the copies of one source.
func (tx *Tx) Unfollow(name string) error {
	old, _, err := tx.copiesOf(name)
	if err != nil {
		return err
	}
	return tx.saveFollowing(old, tx.followingBut(name))
}

func (tx *Tx) copiesOf(name string) (own map[memex.ID]memex.File, others map[string]bool, err error) {
	if err := tx.mayChange(memex.Project); err != nil {
		return nil, nil, err
	}
	files, _, err := tx.Source(source.Followed).ReadAll()
	own, others = map[memex.ID]memex.File{}, map[string]bool{}
	for _, f := range files {
		if SourceName(f) == name {
			own[f.ID] = f
		} else {
			others[strings.ToLower(string(f.ID))] = true
		}
	}
	return own, others, err
}

func (tx *Tx) followingBut(name string) []Following {
	return slices.DeleteFunc(tx.Following(), func(f Following) bool { return f.Name == name })
}

func (tx *Tx) saveFollowing(gone map[memex.ID]memex.File, sources []Following) error {
	for _, f := range gone {
		tx.RemoveFile(f.Path)
	}
	if len(gone) > 0 {
		tx.outdated = append(slices.Concat(tx.outdated, tx.tables()), tx.indexDir(tx.Source(source.Followed)))
	}
	slices.SortFunc(sources, func(a, b Following) int { return strings.Compare(a.Name, b.Name) })
	return tx.WriteJSON(tx.followingPath(), sources)
}
