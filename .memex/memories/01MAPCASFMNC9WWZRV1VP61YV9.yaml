schema: 1
id: 01MAPCASFMNC9WWZRV1VP61YV9
type: gotcha
content: |-
  yaml.v3 writes some texts that it reads back differently, and escapes emoji. So Encode reads its own output back before anything is written, and hides emoji behind private-use characters while encoding.
tags:
  - format
source: user
created_at: 2026-12-25T10:35:47Z
updated_at: 2026-12-25T10:35:47Z
anchors:
  - {path: memex/encode.go, hash: 58b833f36d7d-129-000000-000000-1, commit: a0ad4d8d288e}
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T10:35:47Z, by: Openmemex maintainers, from: draft, to: proposed}
