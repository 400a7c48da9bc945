# {{ownership}}
name: open-memex

on:
  pull_request:
{{push}}

permissions: {}

env:
  # open-memex is built from this GitHub repository, at this commit. A private
  # one needs a token that can read it in the secret OPEN_MEMEX_SOURCE_TOKEN.
  TOOL_SOURCE: {{source}}
  TOOL_COMMIT: {{commit}}

jobs:
  check:
    if: github.event_name == 'pull_request'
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
        run: open-memex check --base "origin/$GITHUB_BASE_REF" --format github
