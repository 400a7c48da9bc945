//go:build clients

package realclients

import (
	"cmp"
	"os"
	"strings"
	"testing"
)

// One conversation in each client: memories arrive at the call that they bear on, and not before,
// and guards act at an edit and at a command.
func TestDelivery(t *testing.T) {
	for _, c := range everyClient() {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t, c)
			u.furnish()
			u.setUp()
			retry, ledger := u.Path("pay/retry.go"), u.Path("books/ledger.go")
			script := []reply{c.read(u.Path("README.md")), c.read(retry), c.edit(retry, "const tries = 3", "const tries = 5"), c.run("sh migrate.sh"), c.run("touch released")}
			if c.delegate != nil {
				script = append(script, c.delegate("Round the totals"), reply{afterSubagent: true})
				u.model.subagentWill("Round the totals", c.read(ledger), c.edit(ledger, "const places = 2", "const places = 4"))
			}
			u.model.will(script...)
			requests := u.say(task)

			u.want("the first request", requests[0].body, generalRule, 1)
			u.want("the first request", requests[0].body, "&lt;open-memex", 0)
			u.want("the request after an idle read", requests[1].body, retryRule, 0)
			u.want("the request after the edit", requests[3].body, retryRule, 1)
			u.want("the request after the edit", requests[3].body, failureRule, 0)
			u.want("the request after the failure", requests[4].body, failureRule, 1)
			u.want("the request after the failure", requests[4].body, retryRule, 1)
			u.want("the request after the edit", requests[3].body, "This edit breaks a rule at pay/retry.go:3", 1)
			last := requests[5].body
			_, err := os.Stat(u.Path("released"))
			if ran := err == nil; ran == (c.refusal != "") {
				t.Errorf("the guarded command ran: %v", ran)
			}
			if want := cmp.Or(c.refusal, "That command is guarded"); !strings.Contains(last, want) {
				t.Errorf("the request after the guarded command lacks %q:\n%s", want, last[max(0, len(last)-2000):])
			}
			if c.delegate == nil {
				return
			}
			helper := u.model.takeSubagents()
			u.want("the subagent's first request", helper[0].body, generalRule, 1)
			u.want("the subagent's first request", helper[0].body, ledgerRule, 0)
			u.want("the request after the subagent's edit", helper[2].body, ledgerRule, 1)
		})
	}
}

const (
	task = "Carry on with ticket 4711"

	generalRule = "Never force-push a shared branch."
	retryRule   = "Keep tries at three, since the bank locks a card at the fourth."
	failureRule = "The error schema_lock is held by another migrator means that a crashed run left its row behind."
	ledgerRule  = "Keep places at two, since auditors compare to the cent."
)

func (u *user) furnish() {
	u.Write("README.md", "A shop.\n")
	u.Write("pay/retry.go", "package pay\n\nconst tries = 3\n")
	u.Write("books/ledger.go", "package books\n\nconst places = 2\n")
	u.Write("migrate.sh", "echo 'error: schema_lock is held by another migrator' >&2; exit 1\n")
	u.Git("add", ".")
	u.Git("commit", "-m", "Open the shop")
	u.Add(generalRule, "--type", "constraint", "--importance", "5")
	u.Add(retryRule, "--type", "constraint", "--applies-to", "pay/retry.go")
	u.Add(ledgerRule, "--type", "constraint", "--applies-to", "books/ledger.go")
	u.Add("Numbers come from the settings.", "--applies-to", "pay/**", "--forbid", "= [4-9]")
	u.Add("Only CI marks a release.", "--applies-to", "ci/**", "--command", "^touch released")
	u.Add(failureRule, "--type", "gotcha", "--applies-to", "migrate.sh", "--anchor", "migrate.sh")
}
