schema: 1
id: 01MB6ZH8VVHATVCQYW1ADWX9YT
type: lesson
content: |-
  Never adjust masking against the unseen set in testdata/masking. Mending miss by miss gained 3 of 240 on new text; changing the judgement for a whole class of values is what generalised.
tags:
  - redaction
source: tool
origin: agent-observation
created_at: 2026-12-31T21:19:13Z
updated_at: 2026-12-31T21:19:13Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-31T21:19:13Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - memex/redact/**
