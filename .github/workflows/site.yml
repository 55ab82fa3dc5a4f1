# Publishes the manual with its playground. Before the first run, open the repository's settings
# and set the source of Pages to GitHub Actions.
name: Publish the site

on: workflow_dispatch

permissions:
  contents: read

concurrency: site

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - run: python -m pip install ".[dev]"
      - run: mkdocs build --strict
        env:
          BARKRULES_PLAYGROUND: "1"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site/

  # A job of its own, so that no build tool runs with the right to publish.
  publish:
    needs: build
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    permissions:
      pages: write
      id-token: write
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
