"""Packs to and from JSON, CSV and XLSX."""
