# {{ownership}}
name: open-memex

on:
  pull_request:

env:
  # open-memex is built from the repository at this address, at this commit.
  TOOL_SOURCE: {{source}}
  TOOL_COMMIT: {{commit}}

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
          check-latest: true
          cache: false
      - name: Build open-memex
        run: |
          [ -n "$TOOL_SOURCE" ] && [ -n "$TOOL_COMMIT" ] || { echo "Set the variables OPEN_MEMEX_SOURCE and OPEN_MEMEX_COMMIT."; exit 1; }
          git clone --quiet "$TOOL_SOURCE" /tmp/open-memex
          git -C /tmp/open-memex checkout --quiet "$TOOL_COMMIT"
          CGO_ENABLED=0 go build -C /tmp/open-memex -o /usr/local/bin/open-memex ./cmd/open-memex
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Check the memories
        run: |
          open-memex check --base "origin/$GITHUB_BASE_REF" --format markdown || true
          open-memex check --base "origin/$GITHUB_BASE_REF"
