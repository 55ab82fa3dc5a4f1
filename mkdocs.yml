site_name: barkrules
site_description: An unofficial rules engine and card language for the board game Bark Avenue
copyright: barkrules is unofficial. It is not made or endorsed by the publisher of Bark Avenue.

# Plain file names keep links working when the built manual is opened from a folder.
use_directory_urls: false

nav:
  - Home: index.md
  - Tutorials:
      - tutorials/first-card.md
      - tutorials/embed.md
      - tutorials/ci.md
  - Cookbook:
      - All recipes: cookbook/index.md
      - cookbook/turns.md
      - cookbook/moving.md
      - cookbook/dogs.md
      - cookbook/money.md
      - cookbook/walkers.md
      - cookbook/exceptions.md
      - cookbook/cards.md
  - Guides:
      - guides/playground.md
      - guides/expansion.md
      - guides/secrets.md
      - guides/house-rules.md
      - guides/your-own-box.md
      - guides/card-tests.md
      - guides/spreadsheets.md
      - guides/editors.md
      - guides/balance.md
      - guides/pictures.md
      - guides/serving.md
      - guides/updates.md
      - guides/translation.md
      - guides/browser-table.md
      - guides/javascript.md
      - guides/bots.md
      - guides/research.md
      - guides/examples.md
  - Reference:
      - reference/language.md
      - reference/kinds.md
      - reference/hooks.md
      - reference/order.md
      - reference/verbs.md
      - reference/effects.md
      - reference/functions.md
      - reference/words.md
      - reference/packs.md
      - reference/gallery.md
      - reference/diagnostics.md
      - reference/api.md
      - reference/log.md
      - reference/saves.md
      - reference/commands.md
      - reference/formats.md
      - reference/limits.md
  - About:
      - reference/rulings.md
      - performance.md
      - architecture.md

# Each example is shown on a page of its own, which site_build/examples.py writes.
not_in_nav: /examples/
exclude_docs: |
  /site_build/
  /playground/
  /examples/*
  !/examples/*.md

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false
  icon:
    logo: material/paw
  favicon: assets/favicon.svg
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: teal
      accent: deep orange
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: teal
      accent: deep orange
      toggle: { icon: material/weather-sunny, name: Switch to light mode }
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - toc.follow

extra:
  generator: false
extra_css: [assets/manual.css]

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - pymdownx.details
  - pymdownx.highlight: { pygments_lang_class: true }
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 4 }

hooks: [docs/site_build/events.py, docs/site_build/playground.py]

plugins:
  - search:
      # A dot parts words, so that `step_cost` finds `move.step_cost`.
      separator: '[\s\-.,:;!?=()\[\]{}"`/]+'
      # No word is too common to index: `any`, `may` and `when` are words of the language.
      pipeline: []
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            extensions: [docs/site_build/api_layout.py]
            filters: ["!^_"]
            group_by_category: false
            heading_level: 3
            line_length: 80
            members_order: source
            separate_signature: true
            show_if_no_docstring: true
            show_labels: false
            show_root_full_path: true
            show_root_members_full_path: true
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true
