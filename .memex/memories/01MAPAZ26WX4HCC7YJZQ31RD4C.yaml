schema: 1
id: 01MAPAZ26WX4HCC7YJZQ31RD4C
type: decision
content: |-
  gitsync treats every go-git error as a reason to ask the git binary, never as an answer: go-git reports layouts that it does not know, such as partial clones, as a missing object.
tags:
  - git
aliases:
  - go-git fallback
  - object not found
  - why two ways to read git
source: user
created_at: 2026-12-25T10:11:54Z
updated_at: 2026-12-25T10:11:54Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:11:54Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - gitsync/**
