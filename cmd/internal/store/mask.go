package store

import (
	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/redact"
)

// Mask returns text without secrets and <private> spans, and whether it had any.
func (w *Workspace) Mask(text string) (string, bool, error) {
	redactor, err := w.Redactor()
	if err != nil {
		return "", false, err
	}
	masked, _ := redactor.Mask(text)
	return masked, masked != text, nil
}

// Redactor has the built-in rules and the patterns from the settings.
func (w *Workspace) Redactor() (_ *redact.Redactor, err error) {
	if w.Settings.Unsafe != nil {
		return nil, w.Settings.Unsafe
	}
	if w.redactor == nil {
		w.redactor, err = redact.New(w.Settings.RedactPatterns)
	}
	return w.redactor, err
}

// Masked returns m as Put would write it, normalized and valid, and whether it held a secret.
func (w *Workspace) Masked(m memex.Memory) (_ memex.Memory, changed bool, err error) {
	m = m.Clone()
	m.Normalize()
	if err := m.Validate(); err != nil {
		return memex.Memory{}, false, err
	}
	redactor, err := w.Redactor()
	if err != nil {
		return memex.Memory{}, false, err
	}
	mask := func(text string) string {
		if text == "" {
			return ""
		}
		masked, _ := redactor.Mask(text)
		changed = changed || masked != text
		return masked
	}
	for _, text := range m.Texts() {
		*text = mask(*text)
	}
	for i, extra := range m.Extras {
		m.Extras[i] = extra.MapTexts(mask)
	}
	m.Normalize()
	return m, changed, m.Validate()
}
