schema: 1
id: 01MB6ZH8WTD65S4X2W1D5A2JK3
type: gotcha
content: |-
  golangci-lint caches findings with the paths of the checkout that made them, and then misses nolint comments in another one. So .ci/run gives each checkout its own cache.
source: tool
origin: agent-observation
created_at: 2026-12-31T21:19:13Z
updated_at: 2026-12-31T21:19:13Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-31T21:19:13Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - .ci/run
