"""From checked packs to the functions and tables that the engine runs."""
