"""Who knows each value in card text, and what the text must do so that nobody else finds out."""
