schema: 1
id: 01MB6RTDS74DH83CWS2D1TDDGG
type: decision
content: |-
  GitLab is asked through our own small client, because its Go client added 5.4 MB to the binary and 0.8 ms to every start.
source: user
origin: agent-observation
created_at: 2026-12-31T19:21:53Z
updated_at: 2026-12-31T19:21:53Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-31T19:21:53Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/forge/gitlab*.go
