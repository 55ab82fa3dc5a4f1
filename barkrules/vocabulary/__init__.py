"""The one table of types, hooks, verbs and limits. It imports nothing else of barkrules."""
