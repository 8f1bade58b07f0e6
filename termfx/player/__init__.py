"""Live play: the loop, its pacing, and what is shown over the effect."""
