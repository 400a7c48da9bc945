// Package ops says how an operation is declared. The packages below it hold the
// operations, each a function from a typed request to a typed result. Commands,
// tools, routes, completion and the reference tables derive from an Op and from
// the tags of its request, which Field explains.
package ops

import (
	"context"
	"reflect"

	"github.com/open-memex/open-memex/cmd/internal/store"
	"github.com/open-memex/open-memex/memex"
)

// Op declares an operation. A front end offers it if Command, Tool or Route names it.
//
// Give it only constants and functions, which cost nothing when a process starts.
type Op[Request, Result any] struct {
	Run    func(context.Context, *store.Workspace, Request) (Result, error)
	Effect Effect
	// Commits marks one that must put the work tree back if it is interrupted.
	Commits bool
	// Remote marks one that talks to another machine.
	Remote bool
	// Failed reports whether a result leaves work undone. A command prints such
	// a result, then exits as for an error with the code FailedAs.
	Failed   func(Result) bool
	FailedAs memex.Code

	// Command is the words after open-memex, such as "stale flag".
	Command string
	Aliases []string
	// Usage replaces the arguments' names in the help.
	Usage          string
	Summary, About string
	Examples       []string

	Tool string
	Set  Set
	// Also is a second set that has the tool.
	Also Set
	// ForAgent describes the tool. Every conversation pays for each word.
	ForAgent string
	// Whole exempts the tool's reply from the size limit.
	Whole bool

	// Route is a pattern of net/http, such as "POST /api/add".
	Route string
}

// Effect is what an operation does to the store.
type Effect int

// The effects. MayWrite only reads unless a field says otherwise, so a read-only server offers it.
const (
	Reads Effect = iota
	MayWrite
	Writes
	Destroys
)

// AlwaysWrites reports whether read-only access rules the operation out.
func (e Effect) AlwaysWrites() bool { return e == Writes || e == Destroys }

// Set is a group of tools that a user turns on together.
type Set string

// The sets.
const (
	Core   Set = "core"
	Review Set = "review"
	Brain  Set = "brain"
	Facts  Set = "facts"
)

// Sets lists the sets.
func Sets() []Set { return []Set{Core, Review, Brain, Facts} }

// None is the request of an operation that needs none.
type None struct{}

// Untyped is an Op that can stand in a list with others. Its Run takes what NewRequest returns.
type Untyped struct {
	Op[any, any]
	Request reflect.Type
}

// NewRequest returns a pointer to an empty request.
func (u Untyped) NewRequest() any { return reflect.New(u.Request).Interface() }

// Untyped reads no tags, so an operation that is not called costs next to nothing.
func (op Op[Request, Result]) Untyped() Untyped {
	return Untyped{Request: reflect.TypeFor[Request](), Op: Op[any, any]{
		Run: func(ctx context.Context, ws *store.Workspace, request any) (any, error) {
			return op.Run(ctx, ws, *request.(*Request))
		},
		Failed: func(result any) bool { return op.Failed != nil && op.Failed(result.(Result)) },
		Effect: op.Effect, Commits: op.Commits, Remote: op.Remote, FailedAs: op.FailedAs,
		Command: op.Command, Aliases: op.Aliases, Usage: op.Usage, Summary: op.Summary, About: op.About, Examples: op.Examples,
		Tool: op.Tool, Set: op.Set, Also: op.Also, ForAgent: op.ForAgent, Whole: op.Whole, Route: op.Route,
	}}
}
