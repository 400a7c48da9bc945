schema: 1
id: 01MAPA7CXRDD2P9JPV7WFQTCJD
type: gotcha
content: |-
  A whole prompt has too many words for any memory to cover, so recall searches a few of its sentences one by one, and takes the result as one sign among others.
tags:
  - sessions
  - search
aliases:
  - recall on a prompt finds nothing
  - long prompts
source: user
created_at: 2026-12-25T09:58:59Z
updated_at: 2026-12-31T19:21:53Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T09:58:59Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/ops/session/recall.go
