schema: 1
id: 01MAPCWY8PAJFBVNDYES05WF0H
type: gotcha
content: |-
  Raise formatVersion in index/document.go whenever the analyzer, the segment layout or the way a file is decoded changes. Segments cache terms, entries and problems, and only that number makes old ones be rebuilt.
tags:
  - index
aliases:
  - index version
  - stale index after upgrade
source: user
created_at: 2026-12-25T10:45:42Z
updated_at: 2026-12-25T10:45:42Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:46:15Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - index/**
