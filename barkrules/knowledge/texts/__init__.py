"""All that a player reads, by key, and how a host puts it into its own words."""
