version: "2"

run:
  build-tags: [browser, clients]
  timeout: 10m

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/open-memex/open-memex]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gochecknoinits
    - gocognit
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    errcheck:
      exclude-functions:
        # Deferred closes of what was only read. Files that we write go through memex/durable.
        - (*os.File).Close
        - (io.Closer).Close
        - (io.ReadCloser).Close
        - (*github.com/open-memex/open-memex/cmd/internal/store.Gateway).Close
        - (*github.com/modelcontextprotocol/go-sdk/mcp.ClientSession).Close
    forbidigo:
      forbid:
        - pattern: ^(fmt\.Print(f|ln)?|print|println)$
          msg: write to the stream that the front end was given
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    # The package arrows; CONTRIBUTING.md draws them.
    depguard:
      rules:
        memex:
          files: ["${base-path}/memex/**"]
          list-mode: lax
          allow: [github.com/open-memex/open-memex/memex]
          deny: &ours
            - pkg: github.com/open-memex/open-memex
              desc: this import goes against the arrows in CONTRIBUTING.md
        index:
          files: ["${base-path}/index/**"]
          list-mode: lax
          allow: [github.com/open-memex/open-memex/memex, github.com/open-memex/open-memex/index]
          deny: *ours
        review:
          files: ["${base-path}/review/**"]
          list-mode: lax
          allow: [github.com/open-memex/open-memex/memex, github.com/open-memex/open-memex/review]
          deny: *ours
        gitsync:
          files: ["${base-path}/gitsync/**"]
          list-mode: lax
          allow:
            - github.com/open-memex/open-memex/memex
            - github.com/open-memex/open-memex/review
            - github.com/open-memex/open-memex/gitsync
          deny: *ours
        formats:
          files: ["${base-path}/cmd/internal/clients/**", "${base-path}/cmd/internal/formats/**"]
          list-mode: lax
          allow:
            - github.com/open-memex/open-memex/memex
            - github.com/open-memex/open-memex/cmd/internal/clients
            - github.com/open-memex/open-memex/cmd/internal/formats
          deny: *ours
        gateway:
          files: ["${base-path}/cmd/internal/store/**"]
          list-mode: lax
          deny:
            - {pkg: github.com/open-memex/open-memex/cmd/internal/cli, desc: the gateway knows no front end}
            - {pkg: github.com/open-memex/open-memex/cmd/internal/mcpserver, desc: the gateway knows no front end}
            - {pkg: github.com/open-memex/open-memex/cmd/internal/hook, desc: the gateway knows no front end}
            - {pkg: github.com/open-memex/open-memex/cmd/internal/web, desc: the gateway knows no front end}
        front-ends:
          files: ["${base-path}/cmd/internal/cli/**", "${base-path}/cmd/internal/mcpserver/**", "${base-path}/cmd/internal/hook/**", "${base-path}/cmd/internal/web/**"]
          list-mode: lax
          deny:
            - {pkg: github.com/open-memex/open-memex/gitsync, desc: front ends go through the gateway}
            - {pkg: github.com/open-memex/open-memex/memex/redact, desc: front ends go through the gateway}
        only-gitsync-talks-to-git:
          files: ["$all", "!${base-path}/gitsync/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/go-git/go-git, desc: only gitsync talks to git}
            - {pkg: github.com/google/go-github, desc: only gitsync talks to GitHub}
