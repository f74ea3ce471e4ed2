"""The calls that differ between operating systems. No other module asks which one it is on."""
