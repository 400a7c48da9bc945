schema: 1
id: 01MAPB77XYP6DYV9VEFQA8J811
type: howto
content: |-
  A new HTTP route or MCP tool needs a row in accessProbes (cmd/internal/e2e/serve_access_probes_test.go), or TestTheAccessProbesMissNothing fails. The row is then tried with every kind of token.
tags:
  - server
  - tests
aliases:
  - add a tool
  - add an endpoint
  - token limits test
source: user
created_at: 2026-12-25T10:16:22Z
updated_at: 2026-12-25T10:16:22Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:16:22Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/catalog/**
