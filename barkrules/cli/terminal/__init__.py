"""The game at a terminal. It uses only the public API, and knows no pack."""
