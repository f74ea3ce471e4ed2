"""The colours of pegs, and the HTML that notebooks show."""
