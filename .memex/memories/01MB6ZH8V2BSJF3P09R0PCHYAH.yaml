schema: 1
id: 01MB6ZH8V2BSJF3P09R0PCHYAH
type: decision
content: |-
  The pages go by the last survey and by remembered verdicts (view.Doubts), because a survey reads every memory and takes seconds. Never call stale.List or stale.Diff for a page.
tags:
  - web
  - performance
source: tool
origin: agent-observation
created_at: 2026-12-31T21:19:13Z
updated_at: 2026-12-31T21:19:13Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-31T21:19:13Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/ops/pages/**
guard:
  forbid: stale\.(List|Diff)\(
