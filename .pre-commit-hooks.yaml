- id: barkrules-check
  name: barkrules check
  description: Report every mistake in the packs of the changed files.
  entry: barkrules check --files
  language: python
  # JSON that holds no cards is passed over, as are sheets and pictures outside a pack.
  files: (?i)\.(bark|json|xlsx|csv|tsv|png|jpe?g|webp)$
  require_serial: true # One run, so that a pack is checked once however many files changed.

- id: barkrules-fmt
  name: barkrules fmt
  description: Give the changed card files the standard layout.
  entry: barkrules fmt
  language: python
  files: (?i)\.bark$
  require_serial: true
