schema: 1
id: 01MAPAFFF931BD43GNKTNQS30B
type: decision
content: |-
  sync works in a temporary clone and changes the store only after the push has succeeded, so a failure changes nothing and no local git history keeps forgotten text.
tags:
  - sync
aliases:
  - personal remote
  - why no local repository
  - rejected push
source: user
created_at: 2026-12-25T10:03:24Z
updated_at: 2026-12-25T10:03:24Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:03:24Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/ops/sync/**
