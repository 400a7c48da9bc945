package clients

import (
	"bytes"
	"slices"

	"github.com/open-memex/open-memex/memex"
)

// Plan gathers changes to files, and writes nothing until Apply.
type Plan struct {
	site    Site
	changes []*Change

	// Problems are the files that were left as they are. One with
	// memex.SeverityError kept a whole client from being changed.
	Problems []memex.Problem
	// Predecessors are the files that hold an entry of the TypeScript open-memex.
	Predecessors []string
	// Approvals say what the user must still do in each client.
	Approvals []Approval
}

// Approval is a step in a client that is the user's to take.
type Approval struct {
	Client Client `json:"client"`
	Step   string `json:"step"`
}

// NewPlan returns an empty plan.
func NewPlan(site Site) *Plan {
	return &Plan{site: site, Problems: []memex.Problem{}, Predecessors: []string{}, Approvals: []Approval{}}
}

// Install plans a client's files: all of them, or none if one cannot be edited.
// An entry of the TypeScript open-memex stops it too, unless replace is set.
func (p *Plan) Install(c Client, replace bool) {
	l := p.site.layout(c)
	if p.edit(string(c), l, func(f file, data []byte) ([]byte, error) { return p.installFile(c, f, data, replace) }) {
		p.Approvals = append(p.Approvals, Approval{c, l.approval})
	}
}

func (p *Plan) installFile(c Client, f file, data []byte, replace bool) ([]byte, error) {
	whose, err := f.survey(data)
	if err != nil {
		return nil, err
	}
	path, holds := f.about()
	if whose.has(foundForeign) {
		p.Problems = append(p.Problems, memex.Problem{
			Path: path, Severity: memex.SeverityWarning, Message: "kept your own version in place of our " + holds,
			Hint: "to get ours, delete yours and run init again",
		})
	}
	if whose.has(foundPredecessor) {
		p.Predecessors = append(p.Predecessors, path)
		if !replace {
			return nil, memex.Errorf(memex.CodeConflict, "it starts the TypeScript open-memex").
				WithHint("`%s --yes` replaces that entry, and `open-memex import` brings its memories", p.site.InitCommand(c))
		}
	}
	return f.install(data)
}

// Uninstall plans to take clients' entries out. What another client needs too is kept.
func (p *Plan) Uninstall(clients []Client) {
	needed := p.site.neededWithout(clients)
	// Backwards, so that each backup is compared with the file as its client left it.
	for _, c := range slices.Backward(clients) {
		p.edit(string(c), p.site.layout(c), func(f file, data []byte) ([]byte, error) {
			return p.removeFile(f, data, needed)
		})
	}
}

// neededWithout returns the files of the clients that are set up and stay so.
func (s Site) neededWithout(leaving []Client) (needed []file) {
	for _, c := range Clients() {
		// VS Code's set-up includes Copilot CLI's, which then shows no wish for that one.
		included := c == Copilot && slices.Contains(leaving, VSCode) && !s.layout(c).onPath()
		if !slices.Contains(leaving, c) && !included && s.Mentioned(c) {
			needed = append(needed, s.layout(c).all()...)
		}
	}
	return needed
}

// removeFile takes our entries out of a file, but for those that the needed files have there.
func (p *Plan) removeFile(f file, data []byte, needed []file) ([]byte, error) {
	path, _ := f.about()
	after, err := p.without(f, data)
	for _, other := range needed {
		otherPath, _ := other.about()
		if otherPath != path || err != nil || bytes.Equal(after, data) {
			continue
		}
		had, _ := other.survey(data)
		has, _ := other.survey(after)
		switch {
		case had != has:
			return data, nil
		case has.has(foundOurs):
			after, err = other.install(after)
		}
	}
	return after, err
}

// without gives back the bytes from before init if nothing else has changed
// since, and otherwise takes out just our entries.
func (p *Plan) without(f file, data []byte) ([]byte, error) {
	path, _ := f.about()
	for _, old := range p.site.backups(path) {
		if whose, err := f.survey(old); err == nil && !whose.has(foundOurs) {
			if again, err := f.install(old); err == nil && data != nil && bytes.Equal(again, data) {
				return old, nil
			}
		}
	}
	after, err := f.remove(data)
	if err != nil && !bytes.Contains(data, []byte(name)) {
		return data, nil // broken, but none of our business
	}
	return after, err
}

// edit runs change over a layout's files, and keeps the results only if all worked.
func (p *Plan) edit(owner string, l layout, change func(f file, data []byte) ([]byte, error)) bool {
	var edits []*Change
	ok := true
	for _, f := range l.all() {
		path, holds := f.about()
		c, err := p.current(path)
		if err == nil {
			c.after, err = change(f, c.after)
		}
		if err == nil && c.pending() {
			err = p.site.checkWritable(path)
		}
		if err != nil {
			problem := memex.ProblemOf(path, err)
			problem.Message += "; nothing was changed for " + owner
			p.Problems, ok = append(p.Problems, problem), false
			continue
		}
		c.For, c.Holds, c.keepDir = owner, holds, l.dir
		edits = append(edits, &c)
	}
	if ok {
		for _, c := range edits {
			p.record(c)
		}
	}
	return ok
}

// current returns a copy of what is planned for path so far, or else the file as it is.
func (p *Plan) current(path string) (Change, error) {
	if i := p.indexOf(path); i >= 0 {
		return *p.changes[i], nil
	}
	data, err := readFile(path)
	return Change{Path: path, before: data, after: data}, err
}

func (p *Plan) indexOf(path string) int {
	return slices.IndexFunc(p.changes, func(c *Change) bool { return c.Path == path })
}

func (p *Plan) record(c *Change) {
	if i := p.indexOf(c.Path); i >= 0 {
		c.For = p.changes[i].For + ", " + c.For
		p.changes[i] = c
	} else if c.pending() {
		p.changes = append(p.changes, c)
	}
}

// Changes returns what Apply would do.
func (p *Plan) Changes() []Change {
	changes := []Change{}
	for _, c := range p.changes {
		if c.pending() {
			changes = append(changes, c.described())
		}
	}
	return changes
}
