package review

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/open-memex/open-memex/memex"
)

// value is a field that is merged as a whole.
type value struct {
	name Field
	// text is equal for equal values, and is what a person is shown.
	text func(*memex.Memory) string
	copy func(to, from *memex.Memory)
}

func valueAt[T any](name Field, at func(*memex.Memory) *T, text func(T) string) value {
	return value{
		name: name,
		text: func(m *memex.Memory) string { return text(*at(m)) },
		copy: func(to, from *memex.Memory) { *at(to) = *at(from) },
	}
}

func textAt[T ~string](name Field, at func(*memex.Memory) *T) value {
	return valueAt(name, at, func(s T) string { return string(s) })
}

// values lists the known fields that are merged as a whole.
func values(slot bool) []value {
	statement := []value{
		textAt("type", func(m *memex.Memory) *memex.Type { return &m.Type }),
		textAt("content", func(m *memex.Memory) *string { return &m.Content }),
		valueAt("expires_at", func(m *memex.Memory) *time.Time { return &m.ExpiresAt }, timeText),
	}
	if slot {
		statement = []value{slotValue()}
	}
	return append(statement,
		textAt("alias", func(m *memex.Memory) *string { return &m.Alias }),
		textAt("target", func(m *memex.Memory) *string { return &m.Target }),
		textAt("status", func(m *memex.Memory) *memex.Status { return &m.Status }),
		textAt("source", func(m *memex.Memory) *memex.Source { return &m.Source }),
		textAt("origin", func(m *memex.Memory) *memex.Origin { return &m.Origin }),
		valueAt("importance", func(m *memex.Memory) *int { return &m.Importance }, strconv.Itoa),
		textAt("session", func(m *memex.Memory) *string { return &m.Session }),
		textAt("supersedes", func(m *memex.Memory) *memex.ID { return &m.Supersedes }),
		textAt("superseded_by", func(m *memex.Memory) *memex.ID { return &m.SupersededBy }),
		textAt("derived_from", func(m *memex.Memory) *memex.ID { return &m.DerivedFrom }),
		textAt("imported_from", func(m *memex.Memory) *string { return &m.ImportedFrom }),
	)
}

// slotValue is a fact slot together with the keys that describe its value: one
// choice must settle them all.
func slotValue() value {
	return value{
		name: "fact",
		text: func(m *memex.Memory) string {
			if m.Fact == nil {
				return m.Content
			}
			return m.Content + "\n" + strings.TrimSpace(string(m.Type)+" "+timeText(m.ExpiresAt)) + " " + jsonText(m.Fact)
		},
		copy: func(to, from *memex.Memory) {
			to.Type, to.Content, to.ExpiresAt, to.Fact = from.Type, from.Content, from.ExpiresAt, from.Fact
		},
	}
}

// mergeGuard merges each key of the guard alone. A person's choice settles only those in conflict.
func (m *merger) mergeGuard() {
	keys := []value{
		textAt("forbid", func(m *memex.Memory) *string { return &m.Guard.Forbid }),
		valueAt("with", func(m *memex.Memory) *[]string { return &m.Guard.With }, jsonText),
		textAt("command", func(m *memex.Memory) *string { return &m.Guard.Command }),
	}
	var disputed []value
	for _, key := range keys {
		if _, settled := m.compare(key).winner(); settled {
			m.mergeValue(key)
		} else {
			disputed = append(disputed, key)
		}
	}
	if len(disputed) == 0 {
		return
	}
	m.dispute(value{
		name: "guard",
		text: func(m *memex.Memory) string { return m.Guard.String() },
		copy: func(to, from *memex.Memory) {
			for _, key := range disputed {
				key.copy(to, from)
			}
		},
	})
}

func jsonText[T any](v T) string {
	data, _ := json.Marshal(v) // strings, numbers and parsed times always encode
	return string(data)
}

func timeText(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.RFC3339Nano)
}

func (m *merger) mergeTimes() {
	m.out.CreatedAt, m.out.UpdatedAt = m.ours.CreatedAt, m.ours.UpdatedAt
	if compareTimes(m.theirs.CreatedAt, m.out.CreatedAt) < 0 {
		m.out.CreatedAt = m.theirs.CreatedAt
	}
	if m.theirs.UpdatedAt.After(m.out.UpdatedAt) {
		m.out.UpdatedAt = m.theirs.UpdatedAt
	}
}

// compareTimes puts an unknown time last.
func compareTimes(a, b time.Time) int {
	if a.IsZero() || b.IsZero() {
		return b.Compare(a)
	}
	return a.Compare(b)
}

// mergeExtras merges each unknown key as a whole.
func (m *merger) mergeExtras() {
	keys := func(of memex.Memory) (keys []string) {
		for _, extra := range of.Extras {
			keys = append(keys, extra.Key)
		}
		return keys
	}
	for _, key := range mergeOrder(keys(m.base), keys(m.ours), keys(m.theirs), strings.Compare) {
		m.mergeValue(extraValue(key))
	}
}

func extraValue(key string) value {
	named := func(e memex.Extra) bool { return e.Key == key }
	return value{
		name: Field(key),
		text: func(m *memex.Memory) string {
			i := slices.IndexFunc(m.Extras, named)
			if i < 0 {
				return ""
			}
			if text := strings.TrimSuffix(m.Extras[i].Value, "\n"); text != "" {
				return text
			}
			return "null" // a key without a value is still there
		},
		copy: func(to, from *memex.Memory) {
			at := slices.IndexFunc(to.Extras, named)
			if at < 0 {
				at = len(to.Extras)
			}
			to.Extras = slices.DeleteFunc(to.Extras, named)
			if i := slices.IndexFunc(from.Extras, named); i >= 0 {
				to.Extras = slices.Insert(to.Extras, at, from.Extras[i])
			}
		},
	}
}
