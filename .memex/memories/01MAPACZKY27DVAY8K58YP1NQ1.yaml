schema: 1
id: 01MAPACZKY27DVAY8K58YP1NQ1
type: constraint
content: |-
  uninstall restores a backup only if installing into that backup gives exactly the present file; otherwise it removes just our entries. So a layout's install must stay a pure function of the file's bytes.
tags:
  - setup
aliases:
  - original bytes
  - restore client configuration
source: user
created_at: 2026-12-25T10:02:02Z
updated_at: 2026-12-25T10:02:02Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:02:02Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/clients/**
