schema: 1
id: 01MAPBJBMBD0A8AXRG3D3523XY
type: decision
content: |-
  Shell completion scripts are static tables made from the command list and never call the binary, because urfave/cli's own completion runs the command when Tab is pressed after a double dash.
tags:
  - cli
aliases:
  - tab completion
  - bash zsh fish powershell
source: user
created_at: 2026-12-25T10:22:26Z
updated_at: 2026-12-25T10:22:26Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:22:27Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/cli/*.go
