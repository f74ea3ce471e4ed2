"""A match as a state machine with no I/O. The terminal and the web app both drive it."""
