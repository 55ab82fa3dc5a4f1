"""Checking the tests that are written in the card language."""
