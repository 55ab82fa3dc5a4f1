"""Running the tests that are written beside cards, and trying packs in random games."""
