schema: 1
id: 01MAPA7CV3YPS075V6T83BCQDS
type: constraint
content: |-
  Never adjust the capture rules against testdata/capture/unseen.tsv: it is the only measure of unseen prompts. Put new cases in development.tsv.
tags:
  - capture
  - testing
aliases:
  - held-out prompts
  - capture precision and recall
source: user
created_at: 2026-12-25T09:58:59Z
updated_at: 2026-12-25T09:58:59Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T09:58:59Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - memex/capture/**
  - testdata/capture/**
