package e2e

import (
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/open-memex/open-memex/cmd/internal/sandbox"
	"github.com/open-memex/open-memex/cmd/internal/sandbox/long"
)

// transferCompleters give, for each shell, a script that loads ./script and
// prints what is offered at the end of $LINE. PATH is emptied first: completion
// that ran a program would fail.
var transferCompleters = map[string][]string{
	"bash": {"bash", "-c", `PATH=; source ./script; read -ra COMP_WORDS <<<"$LINE"; [[ $LINE == *' ' ]] && COMP_WORDS+=('')
		COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _open_memex; echo "${COMPREPLY[@]}"`},
	"zsh": {"zsh", "-fc", `PATH=; compdef() {}; _files() {}; compadd() { shift; print -- ${(M)@:#$PREFIX*} }; source ./script
		words=("${(@s: :)LINE}"); CURRENT=$#words; PREFIX=$words[-1]; _open-memex`},
	"fish": {"fish", "--no-config", "-c", `set PATH; source ./script; complete -C "$LINE" | string replace -r '\t.*' '' | string match -v script; true`},
	"powershell": {"pwsh", "-NoProfile", "-Command", `$env:PATH = ''; Get-Content -Raw script | Invoke-Expression
		@((TabExpansion2 $env:LINE $env:LINE.Length).CompletionMatches.CompletionText) -notmatch 'script'`},
}

func TestCompletionInRealShells(t *testing.T) {
	t.Parallel()
	for shell, completer := range transferCompleters {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			switch _, err := exec.LookPath(completer[0]); {
			case runtime.GOOS == "windows" && shell != "powershell", err != nil && shell == "powershell":
				t.Skip("this is not a shell of this system")
			case err != nil:
				long.Lacks(t, shell)
			}
			sh := sandbox.New(t)
			sh.Write("script", sh.Run("completion", shell))
			for line, want := range map[string]string{
				"open-memex imp":                    "import",
				"open-memex -C export mig":          "migrate",
				"open-memex import x --keep":        "--keep-review",
				"open-memex add export --type deci": "decision",
				"open-memex export --format ":       "jsonl tar",
				"open-memex completion ":            "bash fish powershell zsh",
				"open-memex forget -- --so":         "",
			} {
				result := sh.With("LINE="+line, "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off").Exec(completer[0], completer[1:]...)
				offered := strings.Fields(result.Stdout)
				slices.Sort(offered)
				if got := strings.Join(offered, " "); got != want || result.Stderr != "" {
					t.Errorf("%q offers %q, want %q\n%s", line, got, want, result.Stderr)
				}
			}
		})
	}
}

func TestManualNamesEveryCommand(t *testing.T) {
	t.Parallel()
	sh := sandbox.New(t)
	page := strings.NewReplacer(`\&`, "", `\-`, "-").Replace(sh.Run("man"))
	for _, want := range []string{`.SS "open-memex import [PATH]"`, `\fB--keep-review\fR`, "open-memex import CLAUDE.md --dry-run", `.SS "open-memex config set`} {
		if !strings.Contains(page, want) {
			t.Errorf("the manual lacks %s", want)
		}
	}
	if got := sh.Run("--version"); !strings.Contains(got, runtime.GOOS+"/"+runtime.GOARCH) {
		t.Errorf("--version gave %q", got)
	}
}
