"""From card text to checked packs."""
