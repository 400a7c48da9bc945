package clients

import (
	"embed"
	"fmt"
	"path/filepath"
	"strings"
)

//go:embed assets
var assets embed.FS

// ownership tells the reader of a file of ours how to make it theirs.
const ownership = marker + ", which replaces it. Delete this line to keep your own edits."

// asset returns an embedded file, with each {{key}} of the pairs filled in.
func asset(file string, pairs ...string) string {
	data, err := assets.ReadFile("assets/" + file)
	if err != nil {
		panic(err) // the names are constants
	}
	return strings.NewReplacer(append(pairs, "{{ownership}}", ownership)...).Replace(string(data))
}

// skill is the agent's manual, in a client's folder.
func skill(dir string) file {
	return ownFile{filepath.Join(dir, "skills", name, "SKILL.md"), "skill", asset("skill.md")}
}

// slashCommand is /memex. The user's words reach only the model, never a shell.
func (s Site) slashCommand(path, words string) file {
	const description = "Search open-memex, show its statistics, or learn from the history"
	prompt := asset("command.txt", "{{opening}}", commandOpening, "{{words}}", words,
		"{{learn}}", commandLine(s.command("learn")), "{{stats}}", commandLine(s.command("stats")))
	content := fmt.Sprintf("---\n# %s\ndescription: %s\n---\n\n%s", ownership, description, prompt)
	switch {
	case filepath.Base(path) == "SKILL.md":
		content = strings.Replace(content, "description:", "name: memex\ndisable-model-invocation: true\ndescription:", 1)
	case filepath.Ext(path) == ".toml":
		content = fmt.Sprintf("# %s\ndescription = %q\nprompt = %q\n", ownership, description, prompt)
	}
	return ownFile{path, "/memex command", content}
}
