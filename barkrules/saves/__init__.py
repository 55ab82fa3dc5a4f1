"""A game as JSON text, and back: as it stands in a save, and from its start in a record."""

FORMAT = 2
GAME = "barkrules"
RECORD_FORMAT = 1
RECORD = "barkrules record"
