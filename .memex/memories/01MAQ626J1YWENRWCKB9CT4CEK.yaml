schema: 1
id: 01MAQ626J1YWENRWCKB9CT4CEK
type: constraint
content: |-
  nextWeight times exactWeight times the salience nudge must stay below leastGain in index/internal/rank/weights.go, or a session neighbour pushes a direct match off the list.
tags:
  - search
aliases:
  - neighbour outranks a match
  - tuning ranking weights
source: user
created_at: 2026-12-25T18:05:29Z
updated_at: 2026-12-25T18:05:29Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T18:05:29Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - index/internal/rank/**
