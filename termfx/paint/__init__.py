"""The canvas and the tools that paint on it."""
