"""What a seat knows: the packs' cards, its view and log, explanations and samples."""
