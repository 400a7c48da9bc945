schema: 1
id: 01MB6ZH8TKBJT0TX2914F6VT9J
type: constraint
content: |-
  Every write from the pages names what was shown: ID@REVISION (ref in api.js), the branch, or the marks of changed code. After a refusal, show it afresh and never retry by yourself.
tags:
  - web
source: tool
origin: agent-observation
created_at: 2026-12-31T21:19:13Z
updated_at: 2026-12-31T21:19:13Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-31T21:19:13Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/web/assets/js/**
