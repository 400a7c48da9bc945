schema: 1
id: 01MB6RTDRAJE86PM53DTS43MD4
type: constraint
content: |-
  Nothing runs at package initialisation, since every hook pays for it. Put a regexp or a table behind sync.OnceValue.
source: user
origin: agent-observation
created_at: 2026-12-31T19:21:53Z
updated_at: 2026-12-31T19:21:53Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-31T19:21:53Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - '*.go'
  - '!*_test.go'
  - '!cmd/bench'
guard:
  forbid: ^func init\(\)|^var \w+ += regexp\.MustCompile
