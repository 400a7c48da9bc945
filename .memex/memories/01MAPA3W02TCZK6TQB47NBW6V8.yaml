schema: 1
id: 01MAPA3W02TCZK6TQB47NBW6V8
type: gotcha
content: |-
  Benchmark tidy on texts made from one template as well as on varied ones: templated texts crowd the same MinHash keys, and scoring a whole crowded key compares every pair.
tags:
  - tidy
  - performance
aliases:
  - near duplicates are slow
  - quadratic Similar
source: user
created_at: 2026-12-25T09:57:03Z
updated_at: 2026-12-25T09:57:03Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-25T09:57:03Z, by: Openmemex maintainers, from: draft, to: proposed}
applies_to:
  - cmd/internal/ops/tidy/**
  - index/internal/likeness/**
