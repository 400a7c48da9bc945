schema: 1
id: 01MB6ZH8X9NGBGBNG59FT77WKD
type: constraint
content: |-
  An older release ignores keys that it does not know, so a new limit on a token must also make that release refuse the record, as the scope "shared" does.
tags:
  - server
source: tool
origin: agent-observation
created_at: 2026-12-31T21:19:13Z
updated_at: 2026-12-31T21:19:13Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-31T21:19:13Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/ops/tokens/**
