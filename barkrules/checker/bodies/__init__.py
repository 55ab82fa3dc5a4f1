"""Checking what stands inside a rule or a def: its expressions and its statements."""
