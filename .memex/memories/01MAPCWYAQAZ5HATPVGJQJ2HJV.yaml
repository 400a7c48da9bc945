schema: 1
id: 01MAPCWYAQAZ5HATPVGJQJ2HJV
type: constraint
content: |-
  A search result may not depend on how documents are spread over segments: break ties with corpus.Compare or NewestFirst, and drop outdated terms before applying a limit. The tests compare every read with a fresh rebuild.
tags:
  - index
  - search
aliases:
  - deterministic ranking
  - tie order
source: user
created_at: 2026-12-25T10:45:42Z
updated_at: 2026-12-25T10:45:42Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:46:15Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - index/**
