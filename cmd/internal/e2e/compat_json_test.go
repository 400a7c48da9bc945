package e2e

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"github.com/open-memex/open-memex/cmd/internal/fakegithub"
	"github.com/open-memex/open-memex/cmd/internal/sandbox"
)

// keysOf lists the paths to every key in a JSON value. A memory's own keys are
// listed once, under "memory".
func keysOf(path string, value any) (keys []string) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			keys = append(keys, keysOf(path+"[]", item)...)
		}
	case map[string]any:
		if v["schema"] != nil && v["revision"] != nil {
			keys, path = []string{path + " is a memory"}, "memory "
		}
		for key, item := range v {
			keys = append(append(keys, path+"."+key), keysOf(path+"."+key, item)...)
		}
	}
	return keys
}

// replyKeys collects the keys of JSON replies.
type replyKeys struct {
	t     *testing.T
	names []string
}

// note records a reply, which must not be a failure unless it is meant to be.
func (k *replyKeys) note(name, reply string, fails bool) {
	k.t.Helper()
	var value map[string]any
	if err := json.Unmarshal([]byte(reply), &value); err != nil || (value["error"] != nil) != fails {
		k.t.Errorf("%s answered %q", name, reply)
	}
	k.names = append(k.names, keysOf(name+" ", value)...)
}

// run runs one command a line. Those that begin with ! must fail.
func (k *replyKeys) run(s sandbox.Shell, lines string) {
	k.t.Helper()
	for line := range strings.Lines(lines) {
		line, fails := strings.CutPrefix(strings.TrimSpace(line), "! ")
		args, _ := shellquote.Split(line) // a slip here fails the command below
		command := args[0]
		if slices.Contains([]string{"stale", "fact", "token", "config"}, command) {
			command = strings.Join(args[:min(2, len(args))], " ")
		}
		k.note(command, s.Try(append(args, "--json")...).Stdout, fails)
	}
}

func TestCompatJSONKeys(t *testing.T) {
	t.Parallel()
	k := &replyKeys{t: t}
	k.ofPlainCommands()
	k.ofFacts()
	k.ofConflicts()
	k.ofPullRequests()
	k.ofHooks()
	promised(t, "json.txt", k.names)
}

func (k *replyKeys) ofPlainCommands() {
	s := schemaOneStore(k.t)
	s.Git("init", "-q", "--bare", s.Root+"/origin.git")
	s.Git("init", "-q", "--bare", s.Root+"/private.git")
	s.Git("remote", "add", "origin", s.Root+"/origin.git")
	s.Write(".memex/memories/broken.yaml", "")
	s.Write(".mcp.json", "{}\n")
	s.Write("in.jsonl", `{"content": "Imported"}`+"\n{\n")
	s.Add("Amounts are whole cents, because floats drifted in March.")
	k.run(s, `get whole
		! get nothing
		! edit typed Late --revision 0000000000000000
		list --scope both --include all
		search cents --explain
		ask cents
		add Another --anchor pay.go.txt
		edit typed Retyped
		supersede draft Redrafted
		status older archived
		propose liking
		sync-status
		submit --all --branch topic
		promote typed --commit
		resolve
		stale list
		stale flag typed --reason doubt
		stale list
		stale revalidate typed
		check --base main
		audit
		push
		pull
		sync --remote ../private.git
		fact set user editor vim
		fact inspect user drink
		fact profile
		fact context editor
		fact context drink
		relate typed supports whole
		graph whole
		useful whole
		stats
		tidy
		context
		capture --dry-run "remember that we use tabs"
		init --client claude --dry-run
		init --client claude --yes
		uninstall --client claude --dry-run
		uninstall --client claude --yes
		doctor
		token create second
		token create third --out ../third.key
		token list
		token revoke second
		import in.jsonl --dry-run
		import in.jsonl
		export -o out.jsonl
		inventory
		scopes
		migrate --from project__old__000000000000 --to project__billing__2b5c0b9fad08 --dry-run
		distill-agents
		forget older
		reindex
		where
		config
		config get recall
		config set recall on`)

	var settings struct{ Settings []struct{ Key string } }
	s.JSON(&settings, "config")
	for _, setting := range settings.Settings {
		k.names = append(k.names, "config has "+setting.Key)
	}
}

func (k *replyKeys) ofFacts() {
	s := releasedStore(k.t)
	s.Write("proposal.json", `{"entity": "user", "attribute": "shell", "value": "fish", "kind": "fact", "operation": "assert",
		"source": {"id": "1", "text": "I use fish, password=Tr0ub4dor-x91", "occurred_at_ms": 1700000000000},
		"valid_until_ms": 32000000000000}`)
	k.run(s, `fact apply proposal.json
		fact inspect user shell
		fact profile
		list --scope personal --include all`)
	k.run(s, "fact forget user shell --revision "+slotRevision(s, "user", "shell"))
}

func slotRevision(s sandbox.Shell, entity, attribute string) string {
	var slot struct{ Result struct{ Revision string } }
	s.JSON(&slot, "fact", "inspect", entity, attribute)
	return slot.Result.Revision
}

func (k *replyKeys) ofConflicts() {
	s := releasedStore(k.t)
	k.run(s, `sync
		sync-status
		resolve
		resolve --all --take content=theirs`)
}

func (k *replyKeys) ofPullRequests() {
	s := sandbox.New(k.t)
	hub, err := fakegithub.Start(s.Root+"/github", s.Env)
	serveMust(k.t, err)
	defer hub.Close()
	s = s.With(hub.Env()...)
	s.Git("clone", "-q", hub.Remote(fakegithub.Owner), ".")
	mate := s.In("../mate")
	mate.Git("clone", "-q", hub.Remote(fakegithub.Owner), ".")
	s.Run("submit", s.Add("Logs are JSON"), "--branch", "topic")
	k.run(s, "push\npr-status")
	number, err := hub.Open("topic", "main")
	serveMust(k.t, err)
	serveMust(k.t, hub.Review(number, "bob", "APPROVED", "Holds"))
	k.run(s, "pr-status")
	serveMust(k.t, hub.Merge(number, "merge", "mia"))
	k.run(mate, "pull\npr-status --apply --commit")
}

func (k *replyKeys) ofHooks() {
	s := sandbox.NewRepo(k.t)
	s.Add("Deploys go out on Tuesdays", "--type", "constraint")
	for _, client := range []string{"claude", "codex", "gemini"} {
		event := `{"hook_event_name": "SessionStart", "session_id": "` + client + `"}`
		k.note("hook "+client, s.Input(event).Run("hook", client), false)
	}
	k.note("hook opencode", s.Input(`{"event": "start"}`).Run("hook", "opencode"), false)
	k.note("hook opencode", s.Input(`{"event": "get", "text": "nothing"}`).Run("hook", "opencode"), true)
}
