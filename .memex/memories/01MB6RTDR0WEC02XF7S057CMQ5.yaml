schema: 1
id: 01MB6RTDR0WEC02XF7S057CMQ5
type: constraint
content: |-
  A tool hook runs hundreds of times a day, so it reads only the recall table and the memories that it shows. It takes no Snapshot, runs no model and waits for no writer.
source: user
origin: agent-observation
created_at: 2026-12-31T19:21:53Z
updated_at: 2026-12-31T19:21:53Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-31T19:21:53Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/recall/**
  - cmd/internal/ops/session/recall.go
  - cmd/internal/ops/session/guards.go
