package check

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/open-memex/open-memex/cmd/internal/rules"
	"github.com/open-memex/open-memex/cmd/internal/store/source"
	"github.com/open-memex/open-memex/index"
	"github.com/open-memex/open-memex/memex"
)

// strayFile warns of something that was put among the memories, and is not read.
func strayFile(f file, name string) []memex.Problem {
	if strings.HasPrefix(name, ".") || strings.HasPrefix(strings.ToUpper(name), "README") {
		return nil
	}
	return []memex.Problem{f.warnf(1, "a memory is a file ID.yaml directly in this folder; move or delete this one", "this is not read as a memory")}
}

// privateMemory finds what should not have left the data directory, where a
// memory with f's id lies at the given location, if at any.
func privateMemory(f file, alsoAt memex.Location) []memex.Problem {
	const remove = "delete the file; to share what it says, use `open-memex propose` and `submit`"
	const submit = "delete the file, and bring the draft in with `open-memex submit`"
	personalScope := slices.ContainsFunc(f.Extras, func(e memex.Extra) bool {
		scope, _ := memex.ParseScope(strings.Trim(e.Value, "\"'\n"))
		return strings.EqualFold(e.Key, "scope") && scope == memex.Personal
	})
	var p memex.Problem
	switch {
	case f.Fact != nil:
		p = f.errorf(f.keyLine("fact"), remove, "a fact slot is private, and does not belong in the repository")
	case f.Type == memex.TypeDigest:
		p = f.errorf(f.keyLine("type"), remove, "a digest is private, and does not belong in the repository")
	case personalScope || source.Of(alsoAt).Personal:
		p = f.errorf(f.keyLine("scope"), remove, "a personal memory does not belong in the repository")
	case f.ReviewState == memex.Draft:
		p = f.errorf(f.keyLine("review_state"), "write `review_state: proposed`, or "+submit, "a draft does not belong in the repository")
	case (source.Of(alsoAt).Drafts || f.Session != "") && len(f.ReviewHistory) == 0 && f.ProposedBy == "":
		p = f.errorf(f.keyLine("id"), submit, "this is a copy of a private draft, which was never submitted")
	default:
		return nil
	}
	return []memex.Problem{p}
}

func outdatedApproval(f file) []memex.Problem {
	if f.State() == f.ReviewState {
		return nil
	}
	return []memex.Problem{f.warnf(f.keyLine("approved_hash"), fmt.Sprintf("review it again, then `open-memex promote %s`", f.ID),
		"the approval is for an older text, globs or guard, so the memory counts as proposed")}
}

// rivalSuccessors finds two branches that each replaced the same memory.
func rivalSuccessors(files folder, now time.Time) []memex.Problem {
	successors := map[memex.ID][]file{}
	for _, f := range files.valid() {
		if f.Live(now) {
			for _, old := range rules.ReplacedBy(f.Memory) {
				successors[old] = append(successors[old], f)
			}
		}
	}
	var problems []memex.Problem
	for old, rivals := range successors {
		for i, f := range rivals {
			if other := rivals[(i+1)%len(rivals)]; other.ID != f.ID {
				problems = append(problems, f.errorf(f.lineWith("supersedes", string(old)),
					"keep one, and retire the other with `open-memex status ID archived`",
					"%s has two live successors: this one and %s", old, other.ID))
			}
		}
	}
	return problems
}

// deviceName finds an id that Windows cannot give to a file.
func deviceName(f file) []memex.Problem {
	if err := f.ID.Portable(); err != nil {
		return []memex.Problem{f.errorf(f.keyLine("id"), memex.Explain(err).Hint, "%v", err)}
	}
	return nil
}

// caseTwins finds the files of which a checkout on macOS or Windows keeps only one.
func caseTwins(files folder) []memex.Problem {
	var problems []memex.Problem
	first := map[string]memex.ID{}
	for _, f := range files.valid() {
		folded := strings.ToLower(string(f.ID))
		if twin, taken := first[folded]; taken {
			problems = append(problems, f.errorf(f.keyLine("id"), "rename one of the two, and its id",
				"%s and %s differ only in letter case, and are one file on macOS and Windows", twin, f.ID))
		}
		first[folded] = f.ID
	}
	return problems
}

func danglingLinks(files folder) []memex.Problem {
	var problems []memex.Problem
	for _, f := range files.valid() {
		check := func(key string, to memex.ID, hint string) {
			if _, ok := files[to]; !ok && to != "" {
				problems = append(problems, f.warnf(f.lineWith(key, string(to)), hint, "dangling link: %s names %s, which is not in the repository", key, to))
			}
		}
		for _, link := range f.Links {
			check("links", link.To, fmt.Sprintf("submit it too, or `open-memex relate %s %s %s --remove`", f.ID, link.Type, link.To))
		}
		check("supersedes", f.Supersedes, "if that memory is gone for good, delete this line")
		check("superseded_by", f.SupersededBy, fmt.Sprintf("submit the successor, or `open-memex status %s active`", f.ID))
	}
	return problems
}

// nearDuplicate warns on the newer of two live memories that say nearly the same.
func nearDuplicate(f file, similar []index.Entry, now time.Time) []memex.Problem {
	self := index.EntryOf(f.File)
	if i := slices.IndexFunc(similar, func(e index.Entry) bool { return e.ID == f.ID }); i >= 0 {
		self = similar[i]
	}
	for _, other := range similar {
		replaces := slices.Contains(rules.Replaced(self), other.ID) || slices.Contains(rules.Replaced(other), f.ID)
		if other.ID != f.ID && other.Live(now) && !replaces && rules.NewestFirst(self, other) < 0 {
			return []memex.Problem{f.warnf(f.keyLine("content"), "if they mean the same, forget or archive one",
				"near duplicate: %s says nearly the same", other.ID)}
		}
	}
	return nil
}
