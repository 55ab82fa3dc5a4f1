"""What the phases of a turn handle: cards in piles and decks, supplies, tokens and walks."""
