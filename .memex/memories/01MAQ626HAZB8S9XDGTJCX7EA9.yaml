schema: 1
id: 01MAQ626HAZB8S9XDGTJCX7EA9
type: decision
content: |-
  Segments keep a copy of each short memory, because parsing the YAML files of eight hits makes a server's reply half as slow again. The copy is written by reflection, so a new field of Memory needs no code in index. A new field of Entry needs a line in index/record.go.
tags:
  - search
aliases:
  - Hit.File
  - why the index holds text
source: user
created_at: 2026-12-25T18:05:29Z
updated_at: 2026-12-30T00:07:35Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T18:05:29Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - index/**
