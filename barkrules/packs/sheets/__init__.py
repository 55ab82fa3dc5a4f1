"""Reads spreadsheets as the cards of a pack."""
