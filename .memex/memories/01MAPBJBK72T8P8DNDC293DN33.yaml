schema: 1
id: 01MAPBJBK72T8P8DNDC293DN33
type: gotcha
content: |-
  Markdown is cut into memories before secrets are masked, so anything secret that spans blank lines (a private key, a private span) must be settled first, in formats/spans.go. Otherwise its parts no longer look secret.
tags:
  - import
  - redaction
aliases:
  - PEM block in notes
  - CLAUDE.md import leaks
source: user
created_at: 2026-12-25T10:22:26Z
updated_at: 2026-12-31T19:21:53Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:22:27Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/formats/**
