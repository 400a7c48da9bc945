# {{ownership}}
name: open-memex

on:
  pull_request:
  merge_group:
{{push}}

permissions: {}

env:
  # open-memex is built from this GitHub repository, at this commit. A private
  # one needs a token that can read it in the secret OPEN_MEMEX_SOURCE_TOKEN.
  # A pull request from a fork gets no secrets, so it needs a public one.
  TOOL_SOURCE: {{source}}
  TOOL_COMMIT: {{commit}}

jobs:
  check:
    if: github.event_name != 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
    steps:
{{build}}
      - uses: actions/checkout@v5
        with:
          path: project
          fetch-depth: 0
          persist-credentials: false
      - name: Check the memories
        working-directory: project
        env:
          QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        run: |
          base=${QUEUE_BASE:-origin/$GITHUB_BASE_REF}
          open-memex check --base "$base" --format markdown >> "${GITHUB_STEP_SUMMARY:-/dev/null}" || true
          open-memex check --base "$base" --format github
