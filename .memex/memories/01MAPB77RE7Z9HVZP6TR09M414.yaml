schema: 1
id: 01MAPB77RE7Z9HVZP6TR09M414
type: decision
content: |-
  MCP over HTTP is stateless on purpose: every request is authorised anew, so revoking a token is immediate and a restart breaks no client. The price is that the server cannot ask a client anything, and the conformance suite warns that there are no session ids.
tags:
  - server
  - mcp
aliases:
  - why no MCP sessions
  - Mcp-Session-Id
source: user
created_at: 2026-12-25T10:16:22Z
updated_at: 2026-12-25T10:16:22Z
anchors:
  - {path: cmd/internal/web/mcp.go, hash: 74ad10bb52ec-39-000000-000000-1, commit: 84a7a3bd9ea9}
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:16:22Z, by: Openmemex maintainers, from: draft, to: proposed}
