name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: swift:6.3-noble
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - name: Install what the scripts start from
        run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl python3
      - uses: actions/checkout@v4
        with:
          # scripts/check-api compares with the last release.
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Run the gate
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          .ci/run

  macos:
    runs-on: macos-26
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: brew install libyaml pkgconf
      - run: swift build --build-tests
      # The other suites need Linux: its /proc, its setpriv or its script.
      - run: swift test --skip-build --filter '^(Core|Errors|Decoding|Futures|Screen|Storage)Tests\.'
