name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        # Apart, so that a failure in one does not hide the other's result.
        suite: [tests, lume]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run: { shell: bash }
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 20 }
      - uses: denoland/setup-deno@v2
        with: { deno-version: 2.9.6, cache: true }
      - run: deno install
      - name: Format, lint and types
        if: matrix.suite == 'tests' && runner.os == 'Linux'
        run: deno fmt --check && deno lint && deno check src plugins scripts
      - name: Tests, with the stand-in for Lume
        if: matrix.suite == 'tests'
        run: deno task test
      - name: The plugin's scenarios, under the real Lume
        if: matrix.suite == 'lume'
        run: deno task lume:test lume.json && deno task lume:compare
