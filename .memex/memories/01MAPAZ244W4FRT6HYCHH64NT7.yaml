schema: 1
id: 01MAPAZ244W4FRT6HYCHH64NT7
type: gotcha
content: |-
  In a sparse checkout, submit stages new files with git add --sparse instead of --intent-to-add, because git 2.39 segfaults on an intent to add outside the cone of a sparse index and leaves index.lock behind.
tags:
  - git
  - submit
aliases:
  - sparse index crash
  - git add -N segmentation fault
source: user
created_at: 2026-12-25T10:11:54Z
updated_at: 2026-12-25T10:11:54Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:11:54Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - gitsync/**
