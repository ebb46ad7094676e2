name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

# Each release is compared with the one before it, so two must not run at once.
concurrency: release

jobs:
  release:
    runs-on: ubuntu-latest
    environment: release
    permissions:
      contents: read
      id-token: write # For trusted publishing.
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install hatch
      - run: hatch run check
      - run: hatch run type-check
      - run: hatch run release --tag "$GITHUB_REF_NAME"
        env:
          ONTOC_INDEX_USERNAME: ${{ secrets.ONTOC_INDEX_USERNAME }}
          ONTOC_INDEX_PASSWORD: ${{ secrets.ONTOC_INDEX_PASSWORD }}
      - run: cat dist/CHANGES.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist
