"""Cards, boards and views as SVG."""
