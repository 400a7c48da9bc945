schema: 1
id: 01MAPCASGYGR1WFJTDKW81CRG3
type: gotcha
content: |-
  urfave/cli takes a flag after an argument for another argument. cli/line.go sorts the command line first, so a new flag must be a BoolFlag if it takes no value.
tags:
  - cli
source: user
created_at: 2026-12-25T10:35:47Z
updated_at: 2026-12-25T10:35:47Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:35:47Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/cli/*.go
