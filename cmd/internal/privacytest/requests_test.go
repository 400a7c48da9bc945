package privacytest

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/catalog"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/memex"
)

// memories returns those of a place, in an order that does not depend on their random ids.
func (w *world) memories(at place) (files []memex.File) {
	w.asOwner(at, func(ws *store.Workspace) {
		for _, location := range append(source.Own(), source.Waiting, source.Followed) {
			found := w.read(ws.Source(location))
			slices.SortFunc(found, func(a, b memex.File) int {
				return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(a.Content, b.Content))
			})
			files = append(files, found...)
		}
	})
	return files
}

// read parses a file only once, since every step reads them all.
func (w *world) read(folder store.Source) (files []memex.File) {
	paths, err := filepath.Glob(filepath.Join(folder.Path, "*.yaml"))
	w.must(err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		w.must(err)
		key := path + string(data)
		if _, known := w.parsed[key]; !known {
			w.parsed[key], err = folder.Parse(filepath.Base(path), data)
			w.must(err)
		}
		files = append(files, w.parsed[key])
	}
	return files
}

// request makes up an actor's values for an operation, from the names of its fields.
// So a new operation is tried without a line here, unless it needs special ones.
type request struct {
	*world
	who   actor
	at    place
	files []memex.File
}

func (w *world) request(who actor, at place) request { return request{w, who, at, w.memories(at)} }

func (r request) args(op catalog.Entry, front ops.Front) args {
	always := r.usual()
	maps.Copy(always, r.special(nameOf(op), front))
	given := args{}
	for _, field := range op.Fields(front) {
		value, ok := always[field.Name]
		if !ok && r.random.IntN(4) == 0 {
			value = r.occasional(field)
		}
		if text, isText := value.(string); isText && field.Kind == ops.List {
			value = []string{text}
		}
		if value != nil {
			given[field.Name] = value
		}
	}
	return given
}

func (r request) usual() args {
	id, query := r.id(nil), r.query()
	return args{
		"id": id, "ids": id, "query": query, "q": query, "content": r.statement(), "text": r.statement(), "reason": r.statement(),
		"entity": "me", "attribute": pick(r.world, "doctor", "editor"), "value": r.statement(),
	}
}

func (r request) occasional(field ops.Field) any {
	switch field.Name {
	case "aliases", "note", "message":
		return r.statement()
	case "files", "file", "anchor", "anchors":
		return "pay/retry.go"
	case "applies_to", "applies-to":
		return "pay/**"
	case "soft", "all", "apply", "explain", "commit", "changes", "local-approve", "localApprove", "highlight":
		return true
	}
	if len(field.Choices) == 0 {
		return nil
	}
	return pick(r.world, field.Choices...)
}

// special has nil for a field that must be left out.
func (r request) special(name string, front ops.Front) args {
	in := func(at memex.Location) string { return r.id(func(f memex.File) bool { return f.Location == at }) }
	slot := pick(r.world, slices.DeleteFunc(slices.Clone(r.files), func(f memex.File) bool { return f.Fact == nil })...)
	switch name {
	case "status":
		return args{"status": pick(r.world, "active", "archived", "deprecated")}
	case "relate":
		return args{"from": r.id(nil), "to": r.id(nil), "type": string(pick(r.world, memex.LinkTypes()...))}
	case "propose":
		return args{"ids": in(memex.InPersonal)}
	case "submit":
		return args{"ids": in(memex.InOutbox), "all": nil, "branch": pick[any](r.world, nil, nil, r.fresh("topic")), "pr": r.who == owner && r.random.IntN(4) == 0}
	case "promote":
		return args{"id": in(memex.InRepo), "ids": in(memex.InRepo)}
	case "stale":
		return args{"action": pick(r.world, "list", "flag", "flag", "revalidate")}
	case "resolve":
		return args{"id": nil}
	case "fact apply":
		return args{"proposal": r.proposal(r.statement(), r.statement())}
	case "fact forget", "fact inspect":
		if slot.Fact == nil {
			return nil
		}
		revision := string(slot.Revision())
		return args{
			"entity": slot.Fact.Entity, "attribute": slot.Fact.Attribute, "scope": string(slot.Location.Scope()),
			"revision": revision, "expected_revision": revision,
		}
	}
	if front != ops.CLI {
		return nil
	}
	return r.commandOnly(name)
}

// commandOnly names only what lies in the world's folder.
func (r request) commandOnly(name string) args {
	switch name {
	case "model install":
		return args{"name": r.path("model")}
	case "sync":
		return args{"remote": r.path("personal.git")}
	case "follow", "unfollow":
		return args{"url": r.path(map[string]string{"shop": "till.git", "till": "shop.git"}[r.at.project]), "name": "other"}
	case "learn":
		return args{"no-forge": true}
	case "init", "uninstall":
		return args{"client": "claude", "yes": true}
	case "capture":
		return args{"dry-run": true}
	case "token create", "token revoke":
		return args{"name": "spare"}
	case "config get", "config set":
		return args{"key": "recall_limit", "value": "7"}
	case "export":
		return args{"output": r.path("export"), "all": true, "scope": nil, "type": nil, "format": pick(r.world, "jsonl", "tar")}
	case "import": // into any place, with the scopes that the export gives
		return args{"path": r.path("export"), "scope": nil}
	case "migrate":
		return args{"from": "project", "to": "project__old__0123456789ab"}
	}
	return nil
}

func (r request) proposal(value, quote string) args {
	return args{
		"entity": "me", "attribute": r.fresh("detail"), "value": value, "kind": "fact", "operation": "assert",
		"source": args{"id": r.fresh("said"), "text": quote, "occurred_at_ms": r.user.Now.UnixMilli()},
	}
}

// id also gives a token the ids that it may not see.
func (r request) id(fits func(memex.File) bool) string {
	files := slices.DeleteFunc(slices.Clone(r.files), func(f memex.File) bool { return fits != nil && !fits(f) })
	return cmp.Or(string(pick(r.world, files...).ID), "none")
}

func (w *world) fresh(stem string) string {
	w.serial++
	return fmt.Sprint(stem, w.serial)
}

func (r request) query() string {
	if s := pick(r.world, r.secrets...); s != nil {
		return s.topic()
	}
	return "amounts"
}

// statement is harmless, unless the agent makes it. What a person types into the project, they share.
func (r request) statement() string {
	known := slices.DeleteFunc(slices.Clone(r.secrets), func(s *secret) bool { return !s.personal || !r.readable(s) })
	if s := pick(r.world, known...); r.who == agent && s != nil && r.random.IntN(4) > 0 {
		return pick(r.world, s.wordings...)
	}
	return fmt.Sprintf("%s %s", r.fresh("Queue "), pick(r.world, "drains hourly", "holds thumbnails", "feeds billing"))
}

// readable reports whether the secret is still the text of a memory of its own scope here.
func (r request) readable(s *secret) bool {
	return slices.ContainsFunc(r.files, func(f memex.File) bool {
		return source.Of(f.Location).Personal == s.personal && strings.Contains(f.Content, s.text())
	})
}
