package setup

import (
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/clients"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

func siteOf(ws *store.Workspace, global bool, namespace string) (site clients.Site, err error) {
	site = clients.Site{
		Global: global, Home: ws.Paths.UserHome, Root: ws.Project.Root, Backups: filepath.Join(ws.Paths.Home, "backups"),
		// What finds the store, GitHub, and the agent that signs commits.
		Variables: []string{"OPEN_MEMEX_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "APPDATA", "GH_TOKEN", "GITHUB_TOKEN", "GITHUB_API_URL", "SSH_AUTH_SOCK"},
	}
	for _, setting := range ws.Settings.All() {
		site.Variables = append(site.Variables, setting.Key.Variable())
	}
	if namespace != "" {
		site.Flags = []string{"--namespace", ws.Settings.Namespace}
	}
	if site.Home == "" {
		return site, memex.Errorf(memex.CodeFailed, "the clients' settings cannot be found: $HOME is not defined").WithHint("set HOME")
	}
	site.Program, err = clients.ThisProgram()
	return site, err
}

// inHome reports whether the project's files would be the user's own settings.
func inHome(site clients.Site) bool {
	home, err := filepath.EvalSymlinks(site.Home)
	return err == nil && home == site.Root
}

func pathRepair(site clients.Site) string {
	return "put " + filepath.Dir(site.Program.Path) + " first on PATH, and name the program open-memex"
}

// Snippet is an MCP entry for the user to paste.
type Snippet struct {
	// Path is the user's file that takes it, for a client that we know.
	Path   string `json:"path"`
	Config string `json:"config"`
}

// PrintConfig returns the entry that starts `open-memex mcp` with flags. A client
// that we do not know gets the form that most take.
func PrintConfig(ws *store.Workspace, client string, flags []string) (Snippet, error) {
	site, err := siteOf(ws, true, "")
	if err != nil {
		return Snippet{}, err
	}
	site.Flags = flags
	snippet := Snippet{Config: site.Snippet(client)}
	if c, err := clients.ParseClient(client); err == nil {
		snippet.Path = site.Inspect(c).Path
	}
	return snippet, nil
}
