# {{ownership}}
open-memex:
  image: golang:1.26
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
    # open-memex is built from the repository at this address, at this commit.
    TOOL_SOURCE: {{source}}
    TOOL_COMMIT: {{commit}}
  before_script:
    - |
      [ -n "$TOOL_SOURCE" ] && [ -n "$TOOL_COMMIT" ] || { echo "Set the variables OPEN_MEMEX_SOURCE and OPEN_MEMEX_COMMIT."; exit 1; }
      git clone --quiet "$TOOL_SOURCE" /tmp/open-memex
      git -C /tmp/open-memex checkout --quiet "$TOOL_COMMIT"
      CGO_ENABLED=0 go build -C /tmp/open-memex -o /usr/local/bin/open-memex ./cmd/open-memex
  script:
    - open-memex check --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --format markdown || true
    - open-memex check --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
