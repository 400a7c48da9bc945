schema: 1
id: 01MAQ626HAZB8S9XDGTJCX7EA9
type: decision
content: |-
  A server unpacks bluge's postings into arrays, and segments keep a copy of each short memory, because opening a term in every segment and parsing eight YAML files took most of a search. A new field of Memory must be added to index/copy.go.
tags:
  - search
aliases:
  - unpacked postings
  - Hit.File
  - why the index holds text
source: user
created_at: 2026-12-25T18:05:29Z
updated_at: 2026-12-25T18:05:29Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T18:05:29Z, by: Openmemex maintainers, from: draft, to: proposed}
