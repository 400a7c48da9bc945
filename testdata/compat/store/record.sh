#!/usr/bin/env bash
# How store.zip and answers.txtar were made, with the binary of commit 6a063b4
# first on PATH. They stand for what users have on disk, so they are never made
# again: a later release gets a folder of its own. Needs git, jq and zip.
set -euo pipefail
out=$(cd "$(dirname "$0")" && pwd)
root=/tmp/ann
mkdir $root $root/home $root/work
trap 'rm -rf $root' EXIT
export HOME=$root/home OPEN_MEMEX_HOME=$root/data GIT_CONFIG_NOSYSTEM=1 GIT_TEMPLATE_DIR=
unset XDG_CONFIG_HOME XDG_DATA_HOME
git config --global user.name 'Ann Lee'
git config --global user.email ann@example.com
git config --global init.defaultBranch main

m() { open-memex "$@"; }
add() { m add --json "$@" | jq -r .id; }
laptop() { OPEN_MEMEX_HOME=$root/laptop open-memex "$@"; }
event() { jq -n '{event: $e, session_id: $s, text: $t}' --arg e "$1" --arg s "$2" --arg t "${3-}" | m hook opencode; }

cd $root/work
git init -q
git remote add origin git@github.com:acme/billing.git
printf 'package pay\n\nfunc Cents(euros int) int {\n\treturn euros * 100\n}\n' >pay.go
echo '{"mcpServers":{"other":{"command":"other"}}}' >.mcp.json
m config set decay_days 3650
m config set --repo trust default-branch
git add -A
git commit -qm Start
git update-ref refs/remotes/origin/main HEAD

# The repository: published, approved, rejected; and one that waits on a branch.
cents=$(add 'Amounts are integer cents' --type decision --tag money --anchor pay.go:3-5)
retries=$(add 'Webhooks are retried five times' --type constraint)
floats=$(add 'Floats are good enough for tax')
m submit "$cents"
git update-ref refs/remotes/origin/main HEAD
m submit "$retries" "$floats"
m promote "$retries" --by 'Bo Chen' --commit
m promote "$floats" --reject --note 'They drifted' --commit
waiting=$(add 'Refunds go through the ledger')
m submit "$waiting" --branch memory/refunds
git switch -q main

# The outbox: a succession, a link, a confirmation, a doubt and a slot.
old=$(add 'Staging is wiped on Saturdays')
new=$(m supersede --json "$old" 'Staging is wiped on Sundays' | jq -r .id)
doubted=$(add 'Invoices are numbered without gaps')
m relate "$doubted" supports "$cents"
m useful "$new"
m stale flag "$doubted" --reason 'The plan changed'
m fact set billing currency EUR --scope project

# Personal memories, slots, and a sync that left a conflict.
editor=$(add --scope personal --type preference 'My editor is vim')
m useful "$editor"
m fact set user drink tea
m fact set user drink coffee
m fact set user city Oslo
m fact forget user city --revision "$(m fact inspect --json user city | jq -r .result.revision)"
git init -q --bare $root/private.git
m sync --remote $root/private.git
laptop sync --remote $root/private.git
laptop edit "$editor" 'My editor is emacs'
laptop sync
m edit "$editor" 'My editor is helix'
m sync || true # the conflict is wanted

m add --namespace night 'The night shift deploys from the blue branch'
m add --namespace night --scope personal 'I keep night notes apart'
m token create ci --scope project --read-only --out $root/ci.key
m init --client claude --yes

# One session that ended, and one that is still open.
event start ended
event prompt ended 'Remember that payouts settle on Tuesdays'
event answer ended 'The payout job now runs after the ledger closes.'
event end ended
event start open
event prompt open 'Why does the dunning mail go out twice?'
event answer open 'Two workers read the same queue.'
m reindex

answer() {
  echo "-- $* --"
  m --json "$@" | jq -c 'del(.. | .salience?, .observed_at_ms?, .warnings?)'
}
{
  for id in $(m list --json --scope both --include all | jq -r '.memories[].id'); do answer get "$id"; done
  answer list --namespace night --scope both
  answer fact inspect user drink
  answer fact inspect user city
  answer fact inspect billing currency --scope project
  answer graph "$cents"
  answer stale list
  answer resolve --dry-run
  answer token list
  answer config get decay_days
  answer config get trust
} >"$out/answers.txtar"

cd $root
rm -rf laptop home "$out/store.zip"
zip -qrX "$out/store.zip" .
