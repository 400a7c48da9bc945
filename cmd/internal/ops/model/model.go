// Package model installs and removes the embedding model, with which a search also goes by meaning.
package model

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/encoder"
	"github.com/open-memex/open-memex/cmd/internal/hub"
	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// Status describes the model, and the vectors of this project and the user.
type Status struct {
	Name      string `json:"name"`
	Installed bool   `json:"installed"`
	store.Embedding
}

// InstallRequest names a model.
type InstallRequest struct {
	Name string `arg:"[NAME|DIR]"`
	// Progress is told how many bytes of a download have come.
	Progress func(done, total int)
}

var Op = ops.Op[ops.None, Status]{
	Run: Describe, Command: "model", Summary: "Search by meaning too, with a small model that runs here",
	Examples: []string{"open-memex model install", "open-memex model status"},
}

var InstallOp = ops.Op[InstallRequest, Status]{
	Run: Install, Effect: ops.Writes, Remote: true, Command: "model install",
	Summary:  "Download the model, or take it from a folder",
	About:    "NAME is granite (the default, 95 MB), minilm (90 MB, quicker), or OWNER/NAME on the hub at HF_ENDPOINT.",
	Examples: []string{"open-memex model install", "open-memex model install minilm", "open-memex model install ./downloaded"},
}

var StatusOp = ops.Op[ops.None, Status]{
	Run: Describe, Command: "model status", Summary: "Name the model, and count the memories that it has read",
}

var RemoveOp = ops.Op[ops.None, Status]{
	Run: Remove, Effect: ops.Writes, Command: "model remove", Summary: "Delete the model and its vectors",
}

// Describe counts nothing if no model is installed.
func Describe(_ context.Context, ws *store.Workspace, _ ops.None) (status Status, err error) {
	m, err := ws.InstalledModel()
	if err != nil {
		ws.Warn("open-memex model install", "searches go by words alone, since the model cannot be used: %v", err)
	}
	if m == nil {
		return Status{}, nil
	}
	if !ws.Settings.Model {
		ws.Warn("open-memex config set model on", "the model is switched off")
	}
	status = Status{Name: m.Name, Installed: true}
	status.Embedding, err = ws.Embedding(m)
	return status, err
}

// Install replaces the model only once the new one is whole, and then has it read the memories.
func Install(ctx context.Context, ws *store.Workspace, req InstallRequest) (Status, error) {
	name, read, err := locate(ctx, ws, req)
	if err != nil {
		return Status{}, err
	}
	data, err := encoder.Convert(name, read)
	if err != nil {
		return Status{}, memex.Errorf(memex.CodeFailed, "cannot install %s: %w", name, err).
			WithHint("nothing was changed; try again, or name granite, minilm or a folder with a BERT or ModernBERT model")
	}
	if err := ws.SaveModel(data); err != nil {
		return Status{}, memex.Errorf(memex.CodeFailed, "cannot save the model: %w", err).
			WithHint("nothing was changed; it needs %d MB in %s", 1+len(data)/1e6, ws.Paths.Home)
	}
	ws.Embed(ctx)
	return Describe(ctx, ws, ops.None{})
}

// locate prefers a folder to a model of the same name on the hub.
func locate(ctx context.Context, ws *store.Workspace, req InstallRequest) (name string, read func(string) ([]byte, error), err error) {
	dir := ws.Abs(req.Name)
	if info, err := os.Stat(dir); req.Name != "" && err == nil && info.IsDir() {
		return filepath.Base(dir), func(file string) ([]byte, error) { return readFile(dir, file) }, nil
	}
	model, ok := hub.Named(cmp.Or(req.Name, hub.Default))
	if !ok {
		return "", nil, memex.Errorf(memex.CodeNotFound, "%.80q is neither a model nor a folder", req.Name).
			WithHint("name granite, minilm, OWNER/NAME on the hub, or a folder")
	}
	client := hub.Client{Endpoint: ws.Getenv("HF_ENDPOINT"), Progress: req.Progress}
	if client.Progress == nil {
		client.Progress = func(int, int) {}
	}
	return model.Repository, func(file string) ([]byte, error) { return client.Read(ctx, model, file) }, nil
}

// readFile follows links, of which the hub's own cache is made.
func readFile(dir, file string) ([]byte, error) {
	target, err := filepath.EvalSymlinks(filepath.Join(dir, file))
	if err != nil {
		return nil, err
	}
	data, _, err := memex.ReadRegular(target, encoder.MaxBytes(file))
	return data, err
}

// Remove also succeeds if there is no model.
func Remove(_ context.Context, ws *store.Workspace, _ ops.None) (Status, error) {
	return Status{}, ws.RemoveModel()
}
