"""Pictures of cards, boards and views, as SVG."""
