"""From files to packs: finding and reading them, what they need, and their digests."""
