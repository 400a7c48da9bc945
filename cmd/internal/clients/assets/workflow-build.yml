      - name: Require a repository and a commit to build from
        run: |
          if [ -z "$TOOL_SOURCE" ] || [ -z "$TOOL_COMMIT" ]; then
            echo "::error::Set the repository variables OPEN_MEMEX_SOURCE and OPEN_MEMEX_COMMIT."
            exit 1
          fi
      - uses: actions/checkout@v5
        with:
          repository: ${{ env.TOOL_SOURCE }}
          ref: ${{ env.TOOL_COMMIT }}
          token: ${{ secrets.OPEN_MEMEX_SOURCE_TOKEN || github.token }}
          path: tool
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: tool/go.mod
          cache-dependency-path: tool/go.sum
      - name: Build open-memex
        working-directory: tool
        run: |
          CGO_ENABLED=0 go build -o "$RUNNER_TEMP/bin/open-memex" ./cmd/open-memex
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
