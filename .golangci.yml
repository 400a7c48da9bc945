version: "2"

run:
  build-tags: [long, browser, clients, forge, model, wine]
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
  exclusions:
    rules:
      - text: only a store.Tx writes|take it from the workspace
        linters: [forbidigo]
        path-except: cmd/internal/(ops|rules|view)/
      - text: only a store.Tx writes|take it from the workspace
        linters: [forbidigo]
        path: _test\.go
      # An operation's declaration is its documentation.
      - text: exported var \w*Op should have comment
        linters: [revive]
      # A renderer has the name of the result that it renders.
      - text: exported function \w+ should have comment
        linters: [revive]
        path: cmd/internal/(cli/show|reply)/
  settings:
    errcheck:
      exclude-functions:
        # Deferred closes of what was only read. Files that we write go through memex/durable.
        - (*os.File).Close
        - (io.Closer).Close
        - (io.ReadCloser).Close
        - (*github.com/open-memex/open-memex/cmd/internal/store.Store).Close
        - (*github.com/modelcontextprotocol/go-sdk/mcp.ClientSession).Close
    forbidigo:
      forbid:
        - pattern: ^(fmt\.Print(f|ln)?|print|println)$
          msg: write to the stream that the front end was given
        - pattern: ^os(file)?\.(WriteFile|Create|OpenFile|Rename|Remove|RemoveAll|Mkdir|MkdirAll)$
          msg: only a store.Tx writes
        - pattern: ^(time\.Now|os\.Getenv|os\.UserHomeDir)$
          msg: take it from the workspace
    misspell:
      ignore-rules: [importas, importes] # a linter, and Spanish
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
          allow: [github.com/open-memex/open-memex/memex, github.com/open-memex/open-memex/internal]
          deny: &ours
            - pkg: github.com/open-memex/open-memex
              desc: this import goes against the arrows in CONTRIBUTING.md
        index:
          files: ["${base-path}/index/**"]
          list-mode: lax
          allow:
            - github.com/open-memex/open-memex/memex
            - github.com/open-memex/open-memex/index
            - github.com/open-memex/open-memex/internal
          deny: *ours
        review:
          files: ["${base-path}/review/**"]
          list-mode: lax
          allow:
            - github.com/open-memex/open-memex/internal/glob
            - github.com/open-memex/open-memex/memex
            - github.com/open-memex/open-memex/review
          deny: *ours
        gitsync:
          files: ["${base-path}/gitsync/**"]
          list-mode: lax
          allow:
            - github.com/open-memex/open-memex/memex
            - github.com/open-memex/open-memex/review
            - github.com/open-memex/open-memex/gitsync
          deny: *ours
        domain:
          files:
            - "${base-path}/cmd/internal/doubt/**"
            - "${base-path}/cmd/internal/encoder/**"
            - "${base-path}/cmd/internal/guard/**"
            - "${base-path}/cmd/internal/hub/**"
            - "${base-path}/cmd/internal/recall/**"
            - "${base-path}/cmd/internal/toolcall/**"
            - "!$test"
          list-mode: lax
          allow:
            - github.com/open-memex/open-memex/internal
            - github.com/open-memex/open-memex/memex
            - github.com/open-memex/open-memex/index
            - github.com/open-memex/open-memex/cmd/internal/encoder
            - github.com/open-memex/open-memex/cmd/internal/textutil
            - github.com/open-memex/open-memex/cmd/internal/toolcall
          deny: *ours
        forge:
          files: ["${base-path}/cmd/internal/forge/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/open-memex/open-memex/memex
            - github.com/open-memex/open-memex/review
            - github.com/open-memex/open-memex/gitsync
            - github.com/open-memex/open-memex/cmd/internal/store
          deny: *ours
        evidence:
          files: ["${base-path}/cmd/internal/evidence/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/open-memex/open-memex/internal/lazy
            - github.com/open-memex/open-memex/gitsync
            - github.com/open-memex/open-memex/cmd/internal/formats/outline
            - github.com/open-memex/open-memex/cmd/internal/textutil
          deny: *ours
        formats:
          files:
            - "${base-path}/cmd/internal/clients/**"
            - "${base-path}/cmd/internal/formats/**"
            - "${base-path}/cmd/internal/textutil/**"
            - "!$test"
          list-mode: lax
          allow:
            - github.com/open-memex/open-memex/internal
            - github.com/open-memex/open-memex/memex
            - github.com/open-memex/open-memex/cmd/internal/clients
            - github.com/open-memex/open-memex/cmd/internal/formats
            - github.com/open-memex/open-memex/cmd/internal/textutil
            - github.com/open-memex/open-memex/cmd/internal/toolcall
          deny: *ours
        rules:
          files:
            - "${base-path}/cmd/internal/rules/**"
            - "!$test"
          list-mode: lax
          allow:
            - github.com/open-memex/open-memex/internal/glob
            - github.com/open-memex/open-memex/memex
            - github.com/open-memex/open-memex/index
            - github.com/open-memex/open-memex/review
            - github.com/open-memex/open-memex/cmd/internal/store/source
            - github.com/open-memex/open-memex/cmd/internal/textutil
          deny: *ours
        store:
          files:
            - "${base-path}/cmd/internal/store/**"
            - "!$test"
          list-mode: lax
          allow:
            - github.com/open-memex/open-memex/internal
            - github.com/open-memex/open-memex/memex
            - github.com/open-memex/open-memex/index
            - github.com/open-memex/open-memex/gitsync
            - github.com/open-memex/open-memex/cmd/internal/doubt
            - github.com/open-memex/open-memex/cmd/internal/encoder
            - github.com/open-memex/open-memex/cmd/internal/recall
            - github.com/open-memex/open-memex/cmd/internal/rules
            - github.com/open-memex/open-memex/cmd/internal/store
            - github.com/open-memex/open-memex/cmd/internal/textutil
          deny: *ours
        view:
          files:
            - "${base-path}/cmd/internal/view/**"
            - "${base-path}/cmd/internal/modeltext/**"
            - "!$test"
          list-mode: lax
          allow:
            - github.com/open-memex/open-memex/internal/glob
            - github.com/open-memex/open-memex/internal/lazy
            - github.com/open-memex/open-memex/memex
            - github.com/open-memex/open-memex/index
            - github.com/open-memex/open-memex/gitsync
            - github.com/open-memex/open-memex/cmd/internal/doubt
            - github.com/open-memex/open-memex/cmd/internal/guard
            - github.com/open-memex/open-memex/cmd/internal/rules
            - github.com/open-memex/open-memex/cmd/internal/store
            - github.com/open-memex/open-memex/cmd/internal/textutil
            - github.com/open-memex/open-memex/cmd/internal/view
          deny: *ours
        ops:
          files: ["${base-path}/cmd/internal/ops/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/open-memex/open-memex/cmd/internal/catalog, desc: an operation knows no front end}
            - {pkg: github.com/open-memex/open-memex/cmd/internal/cli/, desc: an operation knows no front end}
            - {pkg: github.com/open-memex/open-memex/cmd/internal/cli$, desc: an operation knows no front end}
            - {pkg: github.com/open-memex/open-memex/cmd/internal/hook, desc: an operation knows no front end}
            - {pkg: github.com/open-memex/open-memex/cmd/internal/mcpserver, desc: an operation knows no front end}
            - {pkg: github.com/open-memex/open-memex/cmd/internal/reply, desc: an operation knows no front end}
            - {pkg: github.com/open-memex/open-memex/cmd/internal/web, desc: an operation knows no front end}
            - {pkg: github.com/open-memex/open-memex/memex/durable, desc: only a store.Tx writes}
            - {pkg: github.com/open-memex/open-memex/cmd/internal/store/batch, desc: only a store.Tx writes}
        rules-are-pure:
          files: ["${base-path}/cmd/internal/rules/**", "${base-path}/review/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: os, desc: a rule is given all that it needs}
            - {pkg: net/http, desc: a rule is given all that it needs}
        front-ends:
          files:
            - "${base-path}/cmd/internal/catalog/**"
            - "${base-path}/cmd/internal/cli/**"
            - "${base-path}/cmd/internal/hook/**"
            - "${base-path}/cmd/internal/mcpserver/**"
            - "${base-path}/cmd/internal/reply/**"
            - "${base-path}/cmd/internal/web/**"
            - "!$test"
          list-mode: lax
          allow:
            - github.com/open-memex/open-memex/internal
            - github.com/open-memex/open-memex/memex$
            - github.com/open-memex/open-memex/memex/slot
            - github.com/open-memex/open-memex/memex/typed
            - github.com/open-memex/open-memex/review
            - github.com/open-memex/open-memex/cmd/internal/catalog
            - github.com/open-memex/open-memex/cmd/internal/cli$
            - github.com/open-memex/open-memex/cmd/internal/cli/
            - github.com/open-memex/open-memex/cmd/internal/clients
            - github.com/open-memex/open-memex/cmd/internal/doubt
            - github.com/open-memex/open-memex/cmd/internal/hook
            - github.com/open-memex/open-memex/cmd/internal/mcpserver
            - github.com/open-memex/open-memex/cmd/internal/modeltext
            - github.com/open-memex/open-memex/cmd/internal/ops
            - github.com/open-memex/open-memex/cmd/internal/reply
            - github.com/open-memex/open-memex/cmd/internal/store$
            - github.com/open-memex/open-memex/cmd/internal/store/marks
            - github.com/open-memex/open-memex/cmd/internal/store/settings
            - github.com/open-memex/open-memex/cmd/internal/store/source
            - github.com/open-memex/open-memex/cmd/internal/textutil
            - github.com/open-memex/open-memex/cmd/internal/toolcall
            - github.com/open-memex/open-memex/cmd/internal/view
            - github.com/open-memex/open-memex/cmd/internal/web
          deny: *ours
        only-gitsync-talks-to-git:
          files: ["$all", "!${base-path}/gitsync/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/go-git/go-git, desc: only gitsync talks to git}
            - {pkg: github.com/google/go-github, desc: only gitsync uses GitHub's client library}
