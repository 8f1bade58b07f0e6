"""Rendering to files, with no terminal and no clock."""
