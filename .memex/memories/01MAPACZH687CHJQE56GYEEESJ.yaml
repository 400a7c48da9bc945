schema: 1
id: 01MAPACZH687CHJQE56GYEEESJ
type: decision
content: |-
  init lists the opencode plugin in the configuration and keeps the file out of plugins/, because opencode drops the options of a plugin that it also auto-loads. The option tools: false is what keeps a tool from being offered twice beside the MCP server.
tags:
  - setup
  - opencode
aliases:
  - plugin options lost
  - memex_recall missing
  - duplicate tools
source: user
created_at: 2026-12-25T10:02:02Z
updated_at: 2026-12-25T10:02:02Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:02:02Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/clients/**
