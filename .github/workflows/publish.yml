# Uploads the version in pyproject.toml. Before the first run, add a trusted publisher on PyPI
# for this repository, with the workflow publish.yml and the environment pypi.
name: Publish

on: workflow_dispatch

permissions:
  contents: read

env:
  # For the metadata's URLs and the README's links.
  BARKRULES_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}

jobs:
  plain:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install build twine
      - run: python -m build
      - run: python -m twine check --strict dist/*
      - uses: actions/upload-artifact@v4
        with:
          name: dist-plain
          path: dist/
          if-no-files-found: error

  compiled:
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install "cibuildwheel>=3"
      - run: python -m cibuildwheel --output-dir dist
        env:
          CIBW_ENVIRONMENT_PASS_LINUX: BARKRULES_REPOSITORY
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.os }}
          path: dist/
          if-no-files-found: error

  # A job of its own, so that no build tool runs with the right to publish.
  publish:
    needs: [plain, compiled]
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist/
      - uses: pypa/gh-action-pypi-publish@release/v1
