"""Packs written as JSON."""
