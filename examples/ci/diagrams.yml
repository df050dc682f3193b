# Copy to .github/workflows/ in a project that has diagrams-keeper among its devDependencies.
name: Diagrams
on: pull_request
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # --since needs the base commit, and only history shows renames and stale names in labels.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - name: Show how the diagrams changed
        run: npx --no diagrams diff --since "origin/$GITHUB_BASE_REF" --format markdown >> "$GITHUB_STEP_SUMMARY"
      - name: Fail on drift
        if: ${{ !cancelled() }}
        run: npx --no diagrams check --since "origin/$GITHUB_BASE_REF" --format github
