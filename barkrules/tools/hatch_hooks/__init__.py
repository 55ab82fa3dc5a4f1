"""Scripts that Hatchling runs during a build, where barkrules itself cannot be imported."""
