package admin

import (
	"context"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/cmd/internal/store/settings"
	"github.com/open-memex/open-memex/memex"
)

// Settings is the result of Config.
type Settings struct {
	Settings []settings.Setting `json:"settings"`
}

var ConfigOp = ops.Op[ops.None, Settings]{
	Run: Config, Command: "config",
	Summary:  "Show or change settings",
	About:    "Alone, it lists every setting and where its value comes from.",
	Examples: []string{"open-memex config", "open-memex config set recall off", `open-memex config set synonyms "ship, deploy" --repo`},
}

// Config returns every setting.
func Config(_ context.Context, ws *store.Workspace, _ ops.None) (Settings, error) {
	return Settings{ws.Settings.All()}, nil
}

// GetRequest names a setting.
type GetRequest struct {
	Key string `arg:"KEY"`
}

var GetOp = ops.Op[GetRequest, settings.Setting]{
	Run: Get, Command: "config get",
	Summary:  "Print one setting",
	Examples: []string{"open-memex config get recall_limit"},
}

// Get returns one setting.
func Get(_ context.Context, ws *store.Workspace, req GetRequest) (settings.Setting, error) {
	return ws.Settings.Get(req.Key)
}

// SetRequest gives a setting a value, as typed.
type SetRequest struct {
	Key   string `arg:"KEY"`
	Value string `arg:"VALUE"`
	Repo  bool   `help:"write .memex/config.yaml, for the whole team"`
}

var SetOp = ops.Op[SetRequest, settings.Change]{
	Run: Set, Effect: ops.Writes, Command: "config set",
	Summary:  "Change one setting, or add an item to a list",
	About:    "trust, memory_dir, commit_prefix and include always go to the repository's file.",
	Examples: []string{"open-memex config set session_ttl 4h"},
}

// Set writes one setting.
func Set(ctx context.Context, ws *store.Workspace, req SetRequest) (change settings.Change, err error) {
	err = ws.Update(ctx, memex.Both, func(tx *store.Tx) (err error) {
		change, err = settings.Set(tx, ws.Settings.Files, req.Key, req.Value, req.Repo)
		return err
	})
	return change, err
}
