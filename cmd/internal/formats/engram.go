package formats

import (
	"strings"
	"time"

	"github.com/open-memex/open-memex/memex"
	"github.com/open-memex/open-memex/memex/typed"
)

// observation is one memory in the output of `engram export`.
type observation struct {
	SyncID    string `json:"sync_id"`
	Session   string `json:"session_id"`
	Type      string `json:"type"`
	Title     string `json:"title"`
	Content   string `json:"content"`
	Project   string `json:"project"`
	Scope     string `json:"scope"`
	Topic     string `json:"topic_key"`
	CreatedAt string `json:"created_at"`
	UpdatedAt string `json:"updated_at"`
	DeletedAt string `json:"deleted_at"`
}

// verdict is how engram's agent judged one observation to bear on another.
type verdict struct {
	Source   string `json:"source_id"`
	Target   string `json:"target_id"`
	Relation string `json:"relation"`
	Status   string `json:"judgment_status"`
}

// engram takes the observations and their relations. The export's prompts and
// sessions are a log of conversations, not memories.
func (s *Source) engram(path string, export map[string]value) {
	s.found(Engram)
	var records []*Record
	byID, projects := map[string]*Record{}, map[string]bool{}
	for _, v := range export["observations"].elements() {
		var o observation
		r := &Record{Position: Position{path, v.line}}
		if r.Err = decodeObject(v, &o); r.Err == nil {
			if o.DeletedAt != "" {
				continue
			}
			r.Err = o.fill(r)
		}
		records = append(records, r)
		if r.Err == nil && r.Memory.ID != "" {
			byID[string(r.Memory.ID)] = r
		}
		if r.Project != "" {
			projects[strings.ToLower(r.Project)] = true
		}
	}
	for _, v := range export["relations"].elements() {
		var rel verdict
		if err := decodeObject(v, &rel); err != nil {
			s.refuse(Position{path, v.line}, err)
		} else if from, to := byID[rel.Source], byID[rel.Target]; from != nil && to != nil && from != to && rel.Status == "judged" {
			rel.apply(&from.Memory, &to.Memory)
		}
	}
	for _, r := range records {
		if len(projects) == 1 {
			r.Project = ""
		}
		s.add(*r)
	}
}

func (o observation) fill(r *Record) error {
	content, title := strings.TrimSpace(o.Content), strings.TrimSpace(o.Title)
	if content == "" {
		return memex.Errorf(memex.CodeInvalid, "the observation has no content").WithHint("repair the record, or export it again")
	}
	if !strings.Contains(memex.Fold(content), memex.Fold(title)) {
		content = title + "\n\n" + content
	}
	r.Memory = memex.Memory{
		Content: content, Type: engramType(o.Type), Tags: []string{o.Topic}, Session: o.Session,
		Source: memex.SourceImport, Origin: memex.AgentObservation,
	}
	if kind := slug(o.Type); kind != string(r.Memory.Type) && kind != "manual" {
		r.Memory.Tags = append(r.Memory.Tags, kind)
	}
	// Without a sync id only the text tells: the numeric id differs between machines.
	r.Memory.ID, _ = memex.ParseID(strings.TrimSpace(o.SyncID))
	if scopeNamed(o.Scope) == memex.Personal {
		r.Scope = memex.Personal
	} else {
		r.Project = strings.TrimSpace(o.Project)
	}
	var err error
	if r.Memory.CreatedAt, err = optionalTime(o.CreatedAt); err != nil {
		return err
	}
	r.Memory.UpdatedAt, err = optionalTime(o.UpdatedAt)
	return err
}

func optionalTime(s string) (time.Time, error) {
	if strings.TrimSpace(s) == "" {
		return time.Time{}, nil
	}
	return typed.Time(s)
}

func engramType(kind string) memex.Type {
	if known, err := memex.Choose("type", kind, memex.Types()); err == nil {
		return known
	}
	switch slug(kind) {
	case "architecture", "config":
		return memex.TypeKnowledge
	case "bugfix", "learning":
		return memex.TypeLesson
	case "session-summary":
		return memex.TypeDigest
	}
	return memex.TypeObservation
}

func (v verdict) apply(from, to *memex.Memory) {
	switch v.Relation {
	case "supersedes":
		from.Supersedes, to.SupersededBy, to.Status = to.ID, from.ID, memex.Superseded
	case "conflicts_with":
		from.Links = append(from.Links, memex.Link{Type: memex.LinkContradicts, To: to.ID})
	case "related", "compatible", "scoped":
		from.Links = append(from.Links, memex.Link{Type: memex.LinkRelatedTo, To: to.ID})
	}
}
