schema: 1
id: 01MAPCAS8NBB0E581MJFXNPSFD
type: decision
content: |-
  We never write or commit with go-git: its commit takes the user's other staged files and ignores hooks, signing and index.lock. go-git only reads; every change goes through the git binary.
tags:
  - git
aliases:
  - why shell out to git
source: user
importance: 5
created_at: 2026-12-25T10:35:47Z
updated_at: 2026-12-25T10:35:47Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:35:47Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - gitsync/*.go
guard:
  forbid: \.Worktree\(\)
