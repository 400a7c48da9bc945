schema: 1
id: 01MAPB77VT3W7G20K0SRR8Q282
type: constraint
content: |-
  The pages show a memory as plain text and never render its Markdown, because rendering can hide words from a reviewer that an agent still reads. Build elements with h(); the content security policy makes innerHTML throw.
tags:
  - web
  - security
aliases:
  - render markdown in the UI
  - XSS
  - Trusted Types
source: user
created_at: 2026-12-25T10:16:22Z
updated_at: 2026-12-25T10:16:22Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:16:22Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/web/assets/js/**
guard:
  forbid: \.(inner|outer)HTML\s*=|insertAdjacentHTML
