schema: 1
id: 01MAPCWY9XQH2F26FPQCQ565EW
type: decision
content: |-
  We score bluge's postings ourselves, because its BM25 all but ignores how rare a word is, and its statistics cannot leave out documents whose files have changed.
tags:
  - index
  - search
aliases:
  - why not bluge's searcher
  - IDF
source: user
created_at: 2026-12-25T10:45:42Z
updated_at: 2026-12-25T10:45:42Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:46:15Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - index/**
