"""What every rule runs on: the position, frames, dispatch, chance and the budget of work."""
