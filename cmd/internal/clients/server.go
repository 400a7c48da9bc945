package clients

import (
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/clients/confedit"
)

// formerName is what the TypeScript open-memex was called at first.
const formerName = "my-o-memory"

// server is our entry among a client's MCP servers.
type server struct {
	// section is the key under which the client lists its servers.
	section string
	// kind is the entry's "type", where the client wants one.
	kind    string
	command []string
	// joined is set where "command" is the whole list, and there is no "args".
	joined bool
	// extraKey, if set, is a further member, which the user may change.
	extraKey   string
	extraValue any
}

func (s server) path() confedit.Path { return confedit.Path{s.section, name} }

func commandAt(doc *confedit.Doc, entry confedit.Path) []string {
	return append(doc.Strings(entry.To("command")), doc.Strings(entry.To("args"))...)
}

func (s server) owner(doc *confedit.Doc, entry confedit.Path) found {
	switch command := commandAt(doc, entry); {
	case doc.Get(entry) == nil:
		return 0
	case startsUs(command, s.command):
		return foundOurs
	case startsPredecessor(command):
		return foundPredecessor
	}
	return foundForeign
}

// startsPredecessor recognises the npm package behind a launcher or a shim.
func startsPredecessor(command []string) bool {
	line := strings.ToLower(strings.Join(command, " "))
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(line, w) })
	}
	return mentions(name, formerName) && mentions("npx", "bunx", " dlx ", "node_modules", name+".cmd", ".js", ".ts")
}

func (s server) formerPath() confedit.Path { return confedit.Path{s.section, formerName} }

func (s server) survey(doc *confedit.Doc) found {
	if doc.Get(s.formerPath()) != nil {
		return s.owner(doc, s.path()) | foundPredecessor
	}
	return s.owner(doc, s.path())
}

func (s server) install(doc *confedit.Doc) {
	entry, command := s.path(), s.command
	defer doc.Delete(s.formerPath()) // last, so that the section keeps its place
	switch s.owner(doc, entry) {
	case foundForeign:
		return
	case foundOurs:
		command = refreshed(commandAt(doc, entry), command)
	}
	if s.kind != "" {
		doc.Set(entry.To("type"), s.kind)
	}
	if s.joined {
		doc.Set(entry.To("command"), command)
	} else {
		doc.Set(entry.To("command"), command[0])
		doc.Set(entry.To("args"), command[1:])
	}
	if s.extraKey != "" && doc.Get(entry.To(s.extraKey)) == nil {
		doc.Set(entry.To(s.extraKey), s.extraValue)
	}
}

func (s server) remove(doc *confedit.Doc) {
	if s.owner(doc, s.path()) == foundOurs {
		doc.Delete(s.path())
	}
}

// Snippet returns the MCP entry for a client, to be pasted into its
// configuration. Any name that we do not know gets the form that most take.
func (s Site) Snippet(client string) string {
	f := sharedFile{entries: []entry{server{section: portableSection, command: s.editorCommand("mcp")}}}
	if c, err := ParseClient(client); err == nil {
		known := s.layout(c).server
		f = sharedFile{path: known.path, entries: []entry{known.entry}, seed: known.seed}
	}
	text, _ := f.install(nil) // an empty file always takes an entry
	return string(text)
}
