schema: 1
id: 01MB6ZH8W91SXP7X94EA2EW4YY
type: gotcha
content: |-
  A subtest that starts a server must use s.For(t). With the parent's shell the server lives until the parent ends, and the subtest waits for it forever.
tags:
  - tests
source: tool
origin: agent-observation
created_at: 2026-12-31T21:19:13Z
updated_at: 2026-12-31T21:19:13Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-31T21:19:13Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/e2e/**
