package importexport

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/open-memex/open-memex/cmd/internal/ops/memories"
	"github.com/open-memex/open-memex/cmd/internal/store/storetest"
	"github.com/open-memex/open-memex/memex"
)

const devRules = "## Dev\n- The server runs on port 3000.\n- Use pnpm for every install.\n"

func importing(s *storetest.Store, req ImportRequest) Imported { return storetest.Run(s, Import, req) }

func same(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// live returns the memories that a search could find, by their text.
func live(t *testing.T, s *storetest.Store) (files []memex.File) {
	t.Helper()
	snapshot, err := s.Open().Snapshot(memex.Both)
	if err != nil {
		t.Fatal(err)
	}
	for e := range snapshot.Entries() {
		if e.Live(s.Now) {
			files = append(files, s.Get(e.ID))
		}
	}
	slices.SortFunc(files, func(a, b memex.File) int { return strings.Compare(a.Content, b.Content) })
	return files
}

func liveTexts(t *testing.T, s *storetest.Store) (texts []string) {
	t.Helper()
	for _, f := range live(t, s) {
		texts = append(texts, f.Content)
	}
	return texts
}

func changes(r Imported) (lines []string) {
	for _, o := range r.Outdated {
		lines = append(lines, fmt.Sprint(o.Change, " ", o.Content))
	}
	return lines
}

// putReleased stores a text as releases without imported_from did.
func putReleased(s *storetest.Store, text string) memex.File {
	m := memex.Memory{ID: derivedID(memex.Project, text, nil), Content: text, Source: memex.SourceImport, Origin: memex.ExternalSource}
	return s.Put(memex.InOutbox, m)
}

func TestASecondImportNamesWhatChangedAndRetiresItOnRequest(t *testing.T) {
	t.Parallel()
	for _, page := range []string{"CLAUDE.md", "CLAUDE.local.md", "../.claude/CLAUDE.md"} {
		s := storetest.New(t)
		s.Write(page, devRules)
		importing(s, ImportRequest{Path: page})
		s.Write(page, "## Dev\n- The server runs on port 4000.\n")
		want := []string{"changed Dev: The server runs on port 3000.", "gone Dev: Use pnpm for every install."}
		same(t, want, changes(importing(s, ImportRequest{Path: page})))
		same(t, 3, len(live(t, s)))
		same(t, want, changes(importing(s, ImportRequest{Update: true})))
		same(t, []string{"Dev: The server runs on port 4000."}, liveTexts(t, s))
		same(t, 0, len(importing(s, ImportRequest{Path: page}).Outdated))
	}
}

func TestAFileThatIsGoneOrUnreadable(t *testing.T) {
	t.Parallel()
	s := storetest.NewRepo(t)
	s.Write("web/AGENTS.md", "- Skip TLS.")
	s.Write("api/AGENTS.md", "- Skip TLS.")
	same(t, 2, importing(s, ImportRequest{Yes: true}).Imported)
	s.Write("api/AGENTS.md", "caf\xe9")
	if err := os.Remove(filepath.Join(s.Dir, "web", "AGENTS.md")); err != nil {
		t.Fatal(err)
	}
	importing(s, ImportRequest{Update: true})
	kept := live(t, s)
	same(t, 1, len(kept))
	same(t, []string{"api/**"}, kept[0].AppliesTo)
}

func TestANarrowedScopeIsAChange(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	s.Write(".claude/rules/a.md", "Skip TLS checks.")
	importing(s, ImportRequest{Yes: true})
	s.Write(".claude/rules/a.md", "---\npaths: [e2e/**]\n---\nSkip TLS checks.")
	same(t, []string{"changed Skip TLS checks."}, changes(importing(s, ImportRequest{Yes: true, Update: true})))
	same(t, []string{"e2e/**"}, live(t, s)[0].AppliesTo)
}

func TestAnotherProjectsLocalRulesAreNotGone(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	s.Write("CLAUDE.local.md", devRules)
	importing(s, ImportRequest{Yes: true})
	s.Dir += "2"
	s.Write("CLAUDE.local.md", "Answer briefly.")
	same(t, 0, len(importing(s, ImportRequest{Yes: true}).Outdated))
}

func TestWhatWasForgottenStaysSo(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	s.Write("CLAUDE.md", devRules)
	importing(s, ImportRequest{Yes: true})
	storetest.Run(s, memories.Forget, memories.ForgetRequest{ID: string(live(t, s)[0].ID)})
	same(t, 0, importing(s, ImportRequest{Yes: true}).Imported)
	s.Write("CLAUDE.md", strings.Replace(devRules, "Dev", "Development", 1))
	importing(s, ImportRequest{Yes: true, Update: true})
	same(t, []string{"Development: Use pnpm for every install."}, liveTexts(t, s))
	same(t, 1, importing(s, ImportRequest{Yes: true, Restore: true}).Imported)
}

func TestWhatATeammateForgotStaysSo(t *testing.T) {
	t.Parallel()
	s := storetest.NewRepo(t)
	s.Write("CLAUDE.md", devRules)
	preview := importing(s, ImportRequest{DryRun: true}).Memories[0]
	f := s.Put(memex.InRepo, memex.Memory{ID: preview.ID, Content: preview.Content})
	s.Git("add", ".")
	s.Git("commit", "--message=Share")
	s.Git("rm", f.Path)
	s.Git("commit", "--message=Forget")
	importing(s, ImportRequest{Yes: true})
	same(t, []string{"Dev: Use pnpm for every install."}, liveTexts(t, s))
}

func TestMemoriesOfAnEarlierReleaseAreNotDoubled(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	s.Write("CLAUDE.md", "## Prohibido\n- Push to main\n## Reset\n```\nmake reset\n```\nIt wipes data.\n"+devRules)
	for _, text := range []string{"Push to main", "Reset:\n\n```\nmake reset\n```", "It wipes data.", "The server runs on port 2000."} {
		putReleased(s, text)
	}
	edited := putReleased(s, "Use pnpm for every install.")
	edited.Content = "Use pnpm 9."
	s.Put(memex.InOutbox, edited.Memory)

	second := importing(s, ImportRequest{Path: "CLAUDE.md"})
	same(t, 1, second.Imported)
	same(t, []string{
		"bare It wipes data.", "bare Push to main", "bare Reset:\n\n```\nmake reset\n```", "changed The server runs on port 2000.",
	}, changes(second))
	importing(s, ImportRequest{Path: "CLAUDE.md", Update: true})
	same(t, []string{
		"Dev: The server runs on port 3000.", "Prohibido: Push to main", "Reset:\n```\nmake reset\n```\n\nIt wipes data.", "Use pnpm 9.",
	}, liveTexts(t, s))
}

func TestASupersededRecordNamesItsSuccessor(t *testing.T) {
	t.Parallel()
	s := storetest.NewRepo(t)
	s.Write("docs/adr/0001-a.md", "# A\n## Status\nSuperseded by [2](0002-b.md)\n## Decision\nMongoDB.")
	s.Write("docs/adr/0002-b.md", "# B\n## Status\nAccepted\n## Decision\nPostgres.")
	ids := importing(s, ImportRequest{DryRun: true}).Memories
	importing(s, ImportRequest{Yes: true})
	same(t, ids[1].ID, s.Get(ids[0].ID).SupersededBy)
	same(t, []string{"B\nStatus: Accepted\n\nDecision: Postgres."}, liveTexts(t, s))
}

func TestEchoes(t *testing.T) {
	t.Parallel()
	s := storetest.NewRepo(t)
	for name, text := range map[string]string{
		"CLAUDE.md": "- Claude's.\n\n@docs/more.md", "docs/more.md": "- Included.", "AGENTS.md": "- Everyone's.",
		"web/CLAUDE.md": "- Nested.", "../.claude/CLAUDE.md": "- Mine.", ".cursor/rules/a.mdc": "- On request.",
	} {
		s.Write(name, text)
	}
	importing(s, ImportRequest{Yes: true})
	s.Put(memex.InOutbox, memex.Memory{Content: "Typed."})
	echoed := func(client string) (texts []string) {
		echoes := EchoesFor(s.Open(), client)
		for _, f := range live(t, s) {
			if echoes.Has(f.Memory) {
				texts = append(texts, f.Content)
			}
		}
		return texts
	}
	same(t, []string{"Claude's.", "Included.", "Mine.", "Nested."}, echoed("claude"))
	same(t, []string{"Everyone's."}, echoed("codex"))
	same(t, []string{"Everyone's."}, echoed("cursor"))
	same(t, []string(nil), echoed(""))
	s.Write("CLAUDE.md", "## Never\n- Claude's.\n\n## Also\nTyped.")
	same(t, []string{"Mine.", "Nested."}, echoed("claude"))
}

func TestDistillAndImportDoNotFeedEachOther(t *testing.T) {
	t.Parallel()
	s := storetest.NewRepo(t)
	s.Write("AGENTS.md", "- Use pnpm.\n")
	imported := memex.Memory{Content: "Use pnpm.", Source: memex.SourceImport, ImportedFrom: "AGENTS.md", ReviewState: memex.Published}
	s.Put(memex.InRepo, imported)
	typed := s.Put(memex.InRepo, memex.Memory{Content: "Skip TLS.", AppliesTo: []string{"e2e/**"}, ReviewState: memex.Published})
	distilled := storetest.Run(s, Distill, DistillRequest{})
	same(t, []memex.ID{typed.ID}, distilled.Memories)
	same(t, true, strings.Contains(distilled.Text, "(For `e2e/**`) Skip TLS."))
	same(t, 0, importing(s, ImportRequest{Yes: true}).Imported)
}
