schema: 1
id: 01MAPA3VY6THKDZSJTE2S2AJ5P
type: decision
content: |-
  A forgotten fact slot stays as a file with only receipt digests and the time of the forget. Deleting it would let a retried proposal, or a sync from another machine, bring the value back.
tags:
  - facts
  - sync
aliases:
  - tombstone
  - forget leaves a file
source: user
created_at: 2026-12-25T09:57:03Z
updated_at: 2026-12-25T09:57:03Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T09:57:03Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - memex/slot/**
  - cmd/internal/ops/facts/**
