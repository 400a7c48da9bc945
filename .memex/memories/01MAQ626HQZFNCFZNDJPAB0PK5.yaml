schema: 1
id: 01MAQ626HQZFNCFZNDJPAB0PK5
type: lesson
content: |-
  Topic word lists, a bonus for a second way to match a word, and context from the whole session were each measured and left out: each gained about half a point on team notes or traded one data set against another.
tags:
  - search
aliases:
  - ranking ideas that did not help
  - recall experiments
source: user
created_at: 2026-12-25T18:05:29Z
updated_at: 2026-12-25T18:05:29Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T18:05:29Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - index/internal/rank/**
