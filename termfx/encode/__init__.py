"""Pixels to cells to the fewest bytes. No I/O."""
