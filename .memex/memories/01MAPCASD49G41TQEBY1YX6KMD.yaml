schema: 1
id: 01MAPCASD49G41TQEBY1YX6KMD
type: constraint
content: |-
  Every write goes through Workspace.Update, which holds the lock of the personal store or of one project. Never nest it, and never run git inside it, since a git hook may call open-memex.
tags:
  - architecture
aliases:
  - write path
  - locking
source: user
created_at: 2026-12-25T10:35:47Z
updated_at: 2026-12-31T19:21:53Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:35:47Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/ops/**
  - cmd/internal/store/**
