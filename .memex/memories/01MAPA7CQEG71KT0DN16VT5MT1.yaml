schema: 1
id: 01MAPA7CQEG71KT0DN16VT5MT1
type: decision
content: |-
  Redaction uses our own rules behind keyword filters, because importing gitleaks added 5 ms to every start and 42 ms to the first scan.
tags:
  - redaction
  - performance
aliases:
  - why not gitleaks
  - secret scanner library
source: user
created_at: 2026-12-25T09:58:59Z
updated_at: 2026-12-25T09:58:59Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T09:58:59Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - memex/redact/**
  - go.mod
guard:
  forbid: zricethezav/gitleaks
