package show

import "github.com/open-memex/open-memex/cmd/internal/ops/learn"

// Learned prints the same page for a person as for their agent.
func Learned(p *Printer, _ learn.Request, result learn.Result) { p.Text("%s", result.Page()) }
