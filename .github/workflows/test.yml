# Runs every check, as a fresh clone would.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Rust
        run: |
          rustup toolchain install 1.96.0 --profile minimal --target wasm32-unknown-unknown --component clippy,rustfmt
          rustup default 1.96.0
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/registry
            target
          key: test-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'Cargo.toml', '.github/workflows/test.yml') }}
      - run: npm test
      - name: Pack what was tested
        if: github.ref_type == 'tag'
        run: |
          mkdir -p packages/npm
          npm pack --ignore-scripts --pack-destination packages/npm
          cp -R target/wheel packages/pypi
      - uses: actions/upload-artifact@v4
        if: github.ref_type == 'tag'
        with:
          name: packages
          path: packages
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results
          path: test-results
