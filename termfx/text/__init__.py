"""Text that arrives, or leaves, with an effect: `termfx text` and `--burn-screen`."""
