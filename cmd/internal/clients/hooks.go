package clients

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/kballard/go-shellquote"

	"github.com/open-memex/open-memex/cmd/internal/clients/confedit"
)

// hookSeconds is far more than a hook takes. Claude Code's default for the end
// of a session is short enough to cut off a digest on a busy machine.
const hookSeconds = 10

// hooks are our commands for the events of a client's protocol.
type hooks struct {
	Protocol
	command []string
	// lines are the keys of a hook that hold its command, each for a shell.
	lines map[string]shell
	// notice is the client's way to show the user a line, with %q for the text.
	notice string
	// timeout is in the client's own unit, and endTimeout, if set, is for the end.
	timeout, endTimeout int
	// flat is set where an event lists its hooks, and not groups of them.
	flat bool
}

// hooks returns the form that Claude Code began. The user's own settings need
// not look for the binary, as they go when it is uninstalled.
func (s Site) hooks(c Client, inProject map[string]shell) hooks {
	h := hooks{
		Protocol: c.Protocol(), command: s.command("hook", string(c)),
		lines: inProject, notice: `{"systemMessage": %q}`, timeout: hookSeconds,
	}
	if s.Global {
		h.lines = map[string]shell{"command": anyShell}
	}
	return h
}

func (h hooks) list(moment Moment) confedit.Path { return confedit.Path{"hooks", h.Events[moment]} }

// all returns the paths of everyone's hooks for a moment.
func (h hooks) all(doc *confedit.Doc, moment Moment) (paths []confedit.Path) {
	for i := range doc.Len(h.list(moment)) {
		element := h.list(moment).At(i)
		if h.flat {
			paths = append(paths, element)
		}
		for j := range doc.Len(element.To("hooks")) {
			paths = append(paths, element.To("hooks").At(j))
		}
	}
	return paths
}

// commandAt returns the words with which a hook starts us, or nil.
func (h hooks) commandAt(doc *confedit.Doc, hook confedit.Path) []string {
	return hookIn(cmp.Or(doc.String(hook.To("command")), doc.String(hook.To("bash"))), h.command)
}

// find returns the paths of our hooks for a moment.
func (h hooks) find(doc *confedit.Doc, moment Moment) []confedit.Path {
	return slices.DeleteFunc(h.all(doc, moment), func(hook confedit.Path) bool { return h.commandAt(doc, hook) == nil })
}

// missing returns the moments that the client has, and at which it does not start us.
func (h hooks) missing(doc *confedit.Doc) []Moment {
	return slices.DeleteFunc(moments(), func(m Moment) bool { return h.Events[m] == "" || len(h.find(doc, m)) > 0 })
}

func (h hooks) survey(doc *confedit.Doc) found {
	if len(h.missing(doc)) < len(h.Events) {
		return foundOurs
	}
	return 0
}

func (h hooks) install(doc *confedit.Doc) {
	// A hook that is added takes the flags of the others, so that all open one store.
	command := h.command
	for _, moment := range moments() {
		if ours := h.find(doc, moment); len(ours) > 0 {
			command = h.refresh(doc, moment, ours[0])
		}
	}
	for _, moment := range h.missing(doc) {
		doc.Append(h.list(moment), h.element(moment, command))
	}
}

// refresh brings a hook up to date, unless the user has written more into its line than flags.
func (h hooks) refresh(doc *confedit.Doc, moment Moment, hook confedit.Path) (command []string) {
	current := h.commandAt(doc, hook)
	command = refreshed(current, h.command)
	for _, key := range slices.Sorted(maps.Keys(h.lines)) {
		line := doc.String(hook.To(key))
		if line == "" || line == shellquote.Join(current...) || line == h.line(key, moment, current) {
			doc.Set(hook.To(key), h.line(key, moment, command))
		}
	}
	return command
}

func (h hooks) line(key string, moment Moment, command []string) string {
	if moment == AtStart {
		return h.lines[key](command, fmt.Sprintf(h.notice, installNotice))
	}
	return h.lines[key](command, "")
}

// element is what an event's list gets: our hook, or a group that holds it.
func (h hooks) element(moment Moment, command []string) map[string]any {
	hook := map[string]any{"type": "command", "timeout": h.timeout}
	if moment == AtEnd {
		hook["timeout"] = cmp.Or(h.endTimeout, h.timeout)
	}
	for key := range h.lines {
		hook[key] = h.line(key, moment, command)
	}
	element := hook
	if !h.flat {
		element = map[string]any{"hooks": []any{hook}}
	}
	// Cursor would hold the matcher of its shell event against the command's text.
	if matcher := h.matcher(moment); matcher != "" && (!h.flat || moment != BeforeRun) {
		element["matcher"] = matcher
	}
	return element
}

func (h hooks) remove(doc *confedit.Doc) {
	for _, moment := range moments() {
		for _, path := range slices.Backward(h.find(doc, moment)) {
			if group := path[:len(path)-2]; !h.flat && doc.Len(group.To("hooks")) == 1 {
				path = group // with any matcher, which means nothing alone
			}
			doc.Delete(path)
		}
	}
}
