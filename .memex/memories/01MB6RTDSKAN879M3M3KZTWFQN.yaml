schema: 1
id: 01MB6RTDSKAN879M3M3KZTWFQN
type: gotcha
content: |-
  The Gitea of conda-forge brings a newer git and puts it first on the PATH, so .ci/run tests with another git than a plain go test does.
source: user
origin: agent-observation
created_at: 2026-12-31T19:21:53Z
updated_at: 2026-12-31T19:21:53Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-31T19:21:53Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - .ci/**
