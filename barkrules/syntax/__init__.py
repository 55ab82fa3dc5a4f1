"""From card text to a syntax tree, and back."""
