name: Test

on:
  pull_request:
  push:
    branches: [main, master]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install hatch
      - run: hatch run check
      - run: hatch run test
      - run: hatch run type-check
      - name: Show what this changes, and whom it breaks
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        shell: bash
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          if git cat-file -e "$BASE:./ontoc.toml"; then
            hatch run diff "git:$BASE" --format changelog | tee -a "$GITHUB_STEP_SUMMARY"
          fi
      - run: hatch run docs
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: site
