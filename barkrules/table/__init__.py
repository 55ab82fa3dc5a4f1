"""What people at the table can see: the packs' cards, a seat's view and log, and explanations."""
