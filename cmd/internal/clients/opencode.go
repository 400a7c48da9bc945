package clients

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-memex/open-memex/cmd/internal/clients/confedit"
)

// opencode 2 loads a plugin only from a folder, whose index.js imports the file. opencode 1 takes either.
const (
	pluginFile   = name + ".js"
	pluginFolder = name + "-plugin"
)

func (s Site) opencode() layout {
	dir := s.pick(".opencode", s.folder("XDG_CONFIG_HOME", ".config"), "opencode")
	// The plugin stays out of plugins/, where opencode would load it without its options.
	folder := filepath.Join(dir, pluginFolder)
	configs := s.opencodeConfigs(dir)
	main := mainConfig(configs, s.pick("opencode.json", dir, "opencode.json"))

	mcp := server{section: "mcp", kind: "local", joined: true, command: s.command("mcp", "--tools", "all")}
	beside := func(config string) []entry {
		relative, _ := filepath.Rel(filepath.Dir(config), folder) // both are absolute
		return []entry{
			plugin{spec: "./" + filepath.ToSlash(relative), command: s.command()},
			// These are for the memory agent; they would only crowd the others' prompts.
			hiddenTools{"memory_ask", "memory_relate", "memory_graph", "memory_useful"},
			shownTool("memory_stale"),
		}
	}
	var files []file
	for _, config := range configs {
		if config != main {
			earlier := append(strays{mcp}, beside(config)...)
			files = append(files, sharedFile{path: config, holds: "earlier entries", entries: []entry{earlier}})
		}
	}
	return layout{
		command: "opencode", dir: dir, marks: configs,
		server: serverFile{
			path: main, entry: mcp, beside: beside(main), also: " and plugin",
			seed: "{\n  \"$schema\": \"https://opencode.ai/config.json\"\n}\n",
		},
		files: append(files,
			ownFile{filepath.Join(dir, pluginFile), "plugin (it relays prompts and tool calls)", asset("plugin.js", "{{notice}}", installNotice)},
			ownFile{filepath.Join(folder, "index.js"), "plugin for opencode 2", asset("plugin-index.js")},
			ownFile{filepath.Join(dir, "agents", "memory.md"), "memory agent", asset("memory-agent.md")},
			s.slashCommand(filepath.Join(dir, "commands", "memex.md"), "$ARGUMENTS"),
			skill(dir),
		),
		approval: "restart it; its first start with a plugin downloads opencode's own plugin package",
	}
}

// opencodeConfigs returns the files that opencode merges, the one that wins first.
func (s Site) opencodeConfigs(dir string) []string {
	configs := []string{filepath.Join(dir, "opencode.jsonc"), filepath.Join(dir, "opencode.json")}
	if s.Global {
		return append(configs, filepath.Join(dir, "config.json"))
	}
	return append(configs, filepath.Join(s.Root, "opencode.jsonc"), filepath.Join(s.Root, "opencode.json"))
}

// mainConfig prefers the file that lists plugins, as a list in a second file
// would replace that one.
func mainConfig(configs []string, fresh string) string {
	existing := slices.DeleteFunc(slices.Clone(configs), func(path string) bool { return !exists(path) })
	for _, path := range existing {
		if (sharedFile{path: path}).read().Get(pluginList()) != nil {
			return path
		}
	}
	return append(existing, fresh)[0]
}

// plugin is our element of opencode's list of plugins: a path, with options.
type plugin struct {
	spec    string
	command []string
}

func pluginList() confedit.Path { return confedit.Path{"plugin"} }

func pluginOwner(doc *confedit.Doc, i int) found {
	at := pluginList().At(i)
	spec := strings.ReplaceAll(doc.String(at)+doc.String(at.At(0)), `\`, "/")
	for _, old := range []string{name, formerName} {
		pkg, _, _ := strings.Cut(spec, "@")
		if pkg == old || strings.HasSuffix(spec, "/"+old) || strings.Contains(spec, "/"+old+"/src/") || strings.Contains(spec, "/"+old+"/dist/") {
			return foundPredecessor
		}
	}
	if strings.HasSuffix(spec, "/"+pluginFile) || strings.HasSuffix(spec, "/"+pluginFolder) {
		return foundOurs
	}
	return 0
}

func (plugin) survey(doc *confedit.Doc) (all found) {
	for i := range doc.Len(pluginList()) {
		all |= pluginOwner(doc, i)
	}
	return all
}

func (p plugin) install(doc *confedit.Doc) {
	if !p.survey(doc).has(foundOurs) {
		// The MCP server has the same three tools, and more.
		doc.Append(pluginList(), []any{p.spec, map[string]bool{"tools": false}})
	}
	for i := range doc.Len(pluginList()) {
		if pluginOwner(doc, i) == foundOurs {
			p.refresh(doc, pluginList().At(i))
		}
	}
	deletePlugins(doc, foundPredecessor)
}

// refresh updates an element, which is a path or a list of a path and its options.
func (p plugin) refresh(doc *confedit.Doc, element confedit.Path) {
	spec := element
	if doc.String(element) == "" {
		spec = element.At(0)
	}
	if doc.String(spec) == strings.TrimSuffix(p.spec, pluginFolder)+pluginFile {
		doc.Set(spec, p.spec)
	}
	if options := element.At(1); doc.Get(options) != nil {
		p.setCommand(doc, options.To("command"))
	}
}

// setCommand leaves the option out while it would only repeat the plugin's default.
func (p plugin) setCommand(doc *confedit.Doc, option confedit.Path) {
	current := doc.Strings(option)
	if current == nil && slices.Equal(p.command, []string{name}) || current != nil && !startsUs(current, p.command) {
		return
	}
	doc.Set(option, refreshed(current, p.command))
}

func (plugin) remove(doc *confedit.Doc) { deletePlugins(doc, foundOurs) }

func deletePlugins(doc *confedit.Doc, whose found) {
	for i := doc.Len(pluginList()) - 1; i >= 0; i-- {
		if pluginOwner(doc, i) == whose {
			doc.Delete(pluginList().At(i))
		}
	}
}

// hiddenTools are MCP tools that opencode's agents get only if they ask for them.
type hiddenTools []string

func toolPermission(tool string) confedit.Path { return confedit.Path{"permission", name + "_" + tool} }

func (h hiddenTools) survey(doc *confedit.Doc) found {
	if slices.ContainsFunc(h, func(tool string) bool { return doc.Get(toolPermission(tool)) == "deny" }) {
		return foundOurs
	}
	return 0
}

func (h hiddenTools) install(doc *confedit.Doc) {
	if doc.String(confedit.Path{"permission"}) != "" {
		return // one word for every tool, which is the user's to keep
	}
	for _, tool := range h {
		if doc.Get(toolPermission(tool)) == nil {
			doc.Set(toolPermission(tool), "deny")
		}
	}
}

func (h hiddenTools) remove(doc *confedit.Doc) {
	for _, tool := range h {
		if doc.Get(toolPermission(tool)) == "deny" {
			doc.Delete(toolPermission(tool))
		}
	}
}

// shownTool is one that the first release hid, and that every agent now needs.
type shownTool string

func (t shownTool) survey(*confedit.Doc) found { return 0 }
func (t shownTool) install(doc *confedit.Doc)  { t.remove(doc) }
func (t shownTool) remove(doc *confedit.Doc)   { hiddenTools{string(t)}.remove(doc) }

// strays are entries in a configuration file other than the main one. Installing
// takes them out, so that nothing is loaded twice.
type strays []entry

func (s strays) survey(doc *confedit.Doc) (all found) {
	for _, e := range s {
		all |= e.survey(doc)
	}
	return all
}

func (s strays) install(doc *confedit.Doc) {
	for _, e := range s {
		if e.survey(doc).has(foundPredecessor) {
			e.install(doc) // which makes the predecessor's entry ours to remove
		}
		e.remove(doc)
	}
}

func (s strays) remove(doc *confedit.Doc) {
	for _, e := range s {
		e.remove(doc)
	}
}
