package formats

import (
	"slices"
	"strings"

	"github.com/open-memex/open-memex/memex"
)

// graphItem is an entity or a relation of the MCP reference memory server.
type graphItem struct {
	Name         string   `json:"name"`
	EntityType   string   `json:"entityType"`
	Observations []string `json:"observations"`

	From         string `json:"from"`
	To           string `json:"to"`
	RelationType string `json:"relationType"`

	at Position
}

// isGraph looks at several lines, since the first may be the bad one.
func isGraph(values []value) bool {
	return slices.ContainsFunc(values[:min(len(values), 10)], func(v value) bool {
		members := v.members()
		_, err := memex.Choose("type", strings.Trim(string(members["type"].data), `"`), []string{"entity", "relation"})
		return members["content"].data == nil && (err == nil || members["entitytype"].data != nil)
	})
}

// graph makes a memory of each entity, observation and relation. Observations
// link to their entity. A relation links its two entities, and is also a
// sentence, because our few link types cannot hold its verb.
func (s *Source) graph(path string, values []value) {
	s.found(Graph)
	var entities, relations []graphItem
	for _, v := range values {
		item := graphItem{at: Position{path, v.line}}
		err := decodeObject(v, &item)
		for _, name := range []*string{&item.Name, &item.From, &item.To, &item.RelationType, &item.EntityType} {
			*name = strings.TrimSpace(*name)
		}
		switch {
		case err != nil:
			s.refuse(item.at, err)
		case item.Name != "":
			entities = append(entities, item)
		case item.From != "" && item.To != "" && item.RelationType != "":
			relations = append(relations, item)
		default:
			s.refuse(item.at, memex.Errorf(memex.CodeInvalid, "the record is neither an entity nor a relation").
				WithHint("an entity needs a name; a relation needs from, to and relationType"))
		}
	}
	known := map[string]bool{}
	for _, e := range entities {
		known[e.Name] = true
	}
	links := map[string][]memex.Link{}
	for _, r := range relations {
		// Past the limit the relation's own memory still joins the two.
		if known[r.To] && r.From != r.To && len(links[r.From]) < memex.MaxLinks {
			links[r.From] = append(links[r.From], r.link())
		}
	}
	for _, e := range entities {
		s.entity(e, links[e.Name])
	}
	for _, r := range relations {
		record := r.record(r.From + " " + strings.ReplaceAll(r.RelationType, "_", " ") + " " + r.To)
		for _, end := range []string{r.From, r.To} {
			if known[end] {
				record.Memory.Links = append(record.Memory.Links, entityLink(end))
			}
		}
		s.add(record)
	}
}

func (s *Source) entity(e graphItem, links []memex.Link) {
	hub := e.record(e.Name)
	if e.EntityType != "" {
		hub.Memory.Content += " (" + e.EntityType + ")"
	}
	hub.Memory.ID, hub.Memory.Type, hub.Memory.Links = entityLink(e.Name).To, memex.TypeReference, links
	s.add(hub)
	for _, observation := range e.Observations {
		if observation = strings.TrimSpace(observation); observation != "" {
			r := e.record(e.Name + ": " + observation)
			r.Memory.Links = []memex.Link{entityLink(e.Name)}
			s.add(r)
		}
	}
}

func (g graphItem) record(content string) Record {
	return Record{Position: g.at, Memory: memex.Memory{
		Content: content, Tags: []string{slug(g.EntityType)}, Source: memex.SourceImport, Origin: memex.AgentObservation,
	}}
}

// link keeps a relation's verb where it is one of ours. Not "supersedes", which would retire a memory.
func (g graphItem) link() memex.Link {
	link := entityLink(g.To)
	if kind, err := memex.Choose("link type", g.RelationType, memex.LinkTypes()); err == nil && kind != memex.LinkSupersedes {
		link.Type = kind
	}
	return link
}

func entityLink(name string) memex.Link {
	return memex.Link{Type: memex.LinkRelatedTo, To: DeriveID(string(Graph), name)}
}
