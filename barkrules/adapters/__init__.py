"""The game in research frameworks: `openspiel` and `pettingzoo`, each an extra."""
