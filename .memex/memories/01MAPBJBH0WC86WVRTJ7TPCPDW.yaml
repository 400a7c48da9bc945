schema: 1
id: 01MAPBJBH0WC86WVRTJ7TPCPDW
type: decision
content: |-
  An imported record without an id gets one from its scope and its masked text. Hashing the unmasked text would let a weak secret be guessed from the id, and a random id would make every import a duplicate.
tags:
  - import
aliases:
  - idempotent import
  - derived id
  - second import adds nothing
source: user
created_at: 2026-12-25T10:22:26Z
updated_at: 2026-12-25T10:22:26Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:22:27Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/ops/importexport/**
