schema: 1
id: 01MAPBYQYSPXQY8KDV775VEAJD
type: gotcha
content: |-
  The MCP Go SDK ends a stdio session at the first line that it cannot parse, so mcpserver/stdio.go answers such lines itself and hands the SDK only valid ones.
tags:
  - mcp
aliases:
  - malformed JSON-RPC
  - server exits on bad input
source: user
created_at: 2026-12-25T10:29:12Z
updated_at: 2026-12-25T10:29:12Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:29:12Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/mcpserver/**
