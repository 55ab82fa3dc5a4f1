"""Finding what is legal but surely wrong. A pack is warned only about its own text."""
