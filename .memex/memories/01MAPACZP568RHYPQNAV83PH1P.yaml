schema: 1
id: 01MAPACZP568RHYPQNAV83PH1P
type: gotcha
content: |-
  Codex skips hooks without a word until they are trusted in its terminal interface, and warns at every start if a SessionEnd hook has a timeout over 3 seconds. Tests start that interface with --no-daemon, or a background server outlives them.
tags:
  - setup
  - codex
aliases:
  - codex hooks do not run
  - codex exec
  - hook trust
source: user
created_at: 2026-12-25T10:02:02Z
updated_at: 2026-12-25T10:02:02Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:02:02Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/clients/**
