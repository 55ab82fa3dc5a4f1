"""The language server. `server`, `presentation` and `positions` speak the protocol, via pygls."""
