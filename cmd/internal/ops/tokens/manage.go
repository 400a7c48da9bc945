package tokens

import (
	"context"
	"path/filepath"

	"github.com/open-memex/open-memex/cmd/internal/ops"
	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// CreateRequest describes a token for the workspace's namespace.
type CreateRequest struct {
	Name       string `arg:"NAME"`
	Scope      string `choices:"$scopes" default:"both"`
	ReadOnly   bool   `help:"the token can change nothing"`
	SharedOnly bool   `help:"the token sees only the memories in the repository"`
	Out        string `help:"write it to a new <FILE> that only you can read, and do not show it"`
}

// Created is a new token, with either its secret or the file that holds it.
type Created struct {
	Secret string `json:"token,omitempty"`
	Token
	File string `json:"file,omitempty"`
}

var CreateOp = ops.Op[CreateRequest, Created]{
	Run: Create, Effect: ops.Writes, Command: "token create",
	Summary:  "Make a token and show it, once",
	About:    "The token opens one namespace: the current one, or that of --namespace.",
	Examples: []string{"open-memex token create laptop --out ~/.memex-key", "open-memex token create ci --scope project --read-only"},
}

// Create makes a token.
func Create(ctx context.Context, ws *store.Workspace, req CreateRequest) (Created, error) {
	scope, err := ws.Access.Select(req.Scope, memex.Both)
	if err != nil {
		return Created{}, err
	}
	if req.SharedOnly && scope == memex.Personal {
		return Created{}, memex.Errorf(memex.CodeUsage, "no personal memory is shared").WithHint("leave out --scope or --shared-only")
	}
	if req.SharedOnly {
		scope = memex.Project
	}
	token := Token{
		Name: req.Name, Namespace: ws.Settings.Namespace, Scope: scope,
		ReadOnly: req.ReadOnly, SharedOnly: req.SharedOnly, CreatedAt: memex.Timestamp(ws.Now()),
	}
	path := ""
	if req.Out != "" && req.Out != "-" {
		path = ws.Abs(req.Out)
	}
	var secret string
	err = ws.Update(ctx, memex.Personal, func(tx *store.Tx) (err error) {
		if secret, err = In(ws.Paths.Home).add(tx, token); err != nil || path == "" {
			return err
		}
		return writeKeyFile(tx, path, secret)
	})
	if err != nil || path == "" {
		return Created{Token: token, Secret: secret}, err
	}
	if rel, err := filepath.Rel(ws.Project.Root, path); ws.Project.InRepo && err == nil && filepath.IsLocal(rel) {
		ws.Warn("move it out, or make sure that git ignores it", "%s is in the work tree, where it could be committed", path)
	}
	return Created{Token: token, File: path}, nil
}

// Listed is the result of List.
type Listed struct {
	Tokens []Token `json:"tokens"`
}

var Op = ops.Op[ops.None, Listed]{
	Run: List, Command: "token",
	Summary:  "Create, list and revoke the tokens that `serve` accepts",
	About:    "Alone, it lists them.",
	Examples: []string{"open-memex token create ci --scope project --read-only", "open-memex token revoke ci"},
}

var ListOp = ops.Op[ops.None, Listed]{Run: List, Command: "token list", Summary: "List the tokens of every namespace"}

// List returns the tokens, and warns of the records that cannot be read.
func List(_ context.Context, ws *store.Workspace, _ ops.None) (Listed, error) {
	list, problems, err := In(ws.Paths.Home).List()
	ws.Report(problems...)
	return Listed{list}, err
}

// RevokeRequest names a token.
type RevokeRequest struct {
	Name string `arg:"NAME"`
}

// Revoked is the result of Revoke.
type Revoked struct {
	Name string `json:"revoked"`
}

var RevokeOp = ops.Op[RevokeRequest, Revoked]{
	Run: Revoke, Effect: ops.Destroys, Command: "token revoke",
	Summary:  "End a token, also in running servers",
	Examples: []string{"open-memex token revoke ci"},
}

// Revoke ends a token. Running servers refuse its next request.
func Revoke(ctx context.Context, ws *store.Workspace, req RevokeRequest) (Revoked, error) {
	return Revoked(req), ws.Update(ctx, memex.Personal, func(tx *store.Tx) error {
		token, err := In(ws.Paths.Home).named(req.Name)
		tx.RemoveFile(token.path)
		return err
	})
}
