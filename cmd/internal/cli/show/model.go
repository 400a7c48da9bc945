package show

import "github.com/open-memex/open-memex/cmd/internal/ops/model"

func Model[Request any](p *Printer, _ Request, s model.Status) {
	if !s.Installed {
		p.Line("no model is installed, so searches go by words")
		p.Hint("open-memex model install")
		return
	}
	p.Line("%s: %d embedded, %d pending", s.Name, s.Embedded, s.Pending)
	if s.Pending > 0 {
		p.Hint("`open-memex reindex` embeds the rest")
	}
}
