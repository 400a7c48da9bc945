package memex

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"github.com/open-memex/open-memex/internal/osfile"
	"github.com/open-memex/open-memex/memex/typed"
)

// Code is the stable, machine-readable name of a kind of failure.
type Code string

// The codes. docs/formats.md gives the exit status of each.
const (
	CodeUsage            Code = "usage"
	CodeInvalid          Code = "invalid_input"
	CodeLimit            Code = "limit_exceeded"
	CodeNotFound         Code = "not_found"
	CodeAmbiguous        Code = "ambiguous_id"
	CodeInvalidProposal  Code = "invalid_proposal"
	CodeSourceReuse      Code = "source_reuse"
	CodeState            Code = "invalid_state"
	CodeUnreadable       Code = "unreadable_file"
	CodeForbidden        Code = "forbidden"
	CodeNoProject        Code = "no_project"
	CodeGit              Code = "git_failed"
	CodeGitHub           Code = "github_failed"
	CodeFailed           Code = "failed"
	CodeConflict         Code = "conflict"
	CodeRevisionConflict Code = "revision_conflict"
)

// Error is a failure that names its cause and the next step.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	Hint    string `json:"hint"`
	// Line is where in a file or stream the cause lies, if it lies in one.
	Line int `json:"line,omitempty"`
	// Revision is the current one, with CodeRevisionConflict.
	Revision Revision `json:"revision,omitempty"`

	cause error
}

// Errorf formats an Error; %w wraps as in fmt.Errorf.
func Errorf(code Code, format string, args ...any) *Error {
	err := fmt.Errorf(format, args...)
	return &Error{Code: code, Message: err.Error(), cause: errors.Unwrap(err)}
}

// WithHint sets the next step and returns e.
func (e *Error) WithHint(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

func (e *Error) Error() string { return e.Message }

func (e *Error) Unwrap() error { return e.cause }

// Explain describes any non-nil error as an Error with a code and a hint.
func Explain(err error) *Error {
	out := Error{Code: CodeFailed, cause: err}
	if known, ok := errors.AsType[*Error](err); ok {
		out = *known
	} else if fault, ok := errors.AsType[*typed.Error](err); ok {
		out.Code, out.Hint, out.Line = CodeInvalid, fault.Hint, fault.Line
	}
	out.Message = err.Error()
	if out.Hint != "" {
		return &out
	}
	switch {
	case osfile.DiskFull(err):
		out.Hint = "free some disk space and try again"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		out.Hint = "check the permissions of that path; `open-memex where` shows the store"
	default:
		out.Hint = "`open-memex doctor` checks the set-up"
	}
	return &out
}

// HasCode reports whether err is, or wraps, an Error with that code.
func HasCode(err error, code Code) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Code == code
}

// Severity says whether a Problem kept a file from being used.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// Problem is something wrong with one file, which does not stop the others.
type Problem struct {
	Path     string   `json:"path"`
	Line     int      `json:"line"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	Hint     string   `json:"hint"`
}

// ProblemOf describes the error that reading path gave.
func ProblemOf(path string, err error) Problem {
	if known, ok := errors.AsType[*Error](err); ok && known.Code == CodeUnreadable && known.cause != nil {
		err = known.cause // without the path, which a Problem holds apart
	}
	e := Explain(err)
	return Problem{Path: path, Line: e.Line, Severity: SeverityError, Message: e.Message, Hint: e.Hint}
}

// String is "path:line: message", without the parts that p lacks.
func (p Problem) String() string {
	switch {
	case p.Path == "":
		return p.Message
	case p.Line == 0:
		return p.Path + ": " + p.Message
	}
	return fmt.Sprintf("%s:%d: %s", p.Path, p.Line, p.Message)
}

// clip shortens text that a message quotes.
func clip(s string) string {
	const most = 80
	if runes := []rune(s[:min(len(s), 4*most+4)]); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return s
}
