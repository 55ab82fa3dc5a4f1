"""Games that leave their process, or their secrets, behind: saves, pickles and samples."""

FORMAT = 1
GAME = "barkrules"
