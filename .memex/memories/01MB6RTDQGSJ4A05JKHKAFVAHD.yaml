schema: 1
id: 01MB6RTDQGSJ4A05JKHKAFVAHD
type: constraint
content: |-
  The weights of recall are fitted, never typed: after a change to the signs, run the benchmark suite fit and take the weights.go that it prints.
source: user
origin: agent-observation
created_at: 2026-12-31T19:21:53Z
updated_at: 2026-12-31T19:21:53Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-31T19:21:53Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/recall/signs.go
guard:
  with:
    - cmd/internal/recall/weights.go
