name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    # A Debian image, because the browser tests use Debian's Chromium.
    container: python:${{ matrix.python }}-bookworm
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Let git read the checkout, which another user owns
        run: git config --global --add safe.directory '*'
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - run: bash .ci/run
