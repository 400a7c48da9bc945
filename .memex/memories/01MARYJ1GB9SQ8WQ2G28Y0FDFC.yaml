schema: 1
id: 01MARYJ1GB9SQ8WQ2G28Y0FDFC
type: gotcha
content: |-
  Two copies of one binary can differ by a tenth in start-up time, which hides a small gain or fakes one. Compare builds interleaved, on several copies of each. GODEBUG=inittrace=1 shows what each library costs; goldmark v1 cost about 0.5 ms more than v2.
tags:
  - performance
aliases:
  - slow start
  - benchmark noise
source: user
created_at: 2026-12-26T10:32:48Z
updated_at: 2026-12-26T10:32:48Z
review_state: proposed
proposed_by: Openmemex maintainers
review_history:
  - {at: 2026-12-26T10:32:55Z, by: Openmemex maintainers, from: draft, to: proposed}
