
  # Marks merged memories as published. A push with the workflow's own token
  # starts no workflow, and a second run would find nothing to change.
  publish:
    if: github.event_name == 'push' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 10
    concurrency: open-memex-publish
    permissions:
      contents: write
      pull-requests: read
    steps:
{{build}}
      - uses: actions/checkout@v5
        with:
          path: project
          ref: ${{ github.ref }}
          fetch-depth: 0
      - name: Publish merged memories
        working-directory: project
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          # Another merge may land meanwhile: start again from the new tip.
          for _ in 1 2 3; do
            git fetch origin "$GITHUB_REF"
            git reset --hard FETCH_HEAD
            open-memex pr-status --apply --commit
            if [ "$(git rev-parse HEAD)" = "$(git rev-parse FETCH_HEAD)" ] || git push origin "HEAD:$GITHUB_REF"; then
              exit 0
            fi
          done
          echo "::error::The push was refused. For a protected branch, run: open-memex config set trust default-branch, then: open-memex init --ci"
          exit 1
