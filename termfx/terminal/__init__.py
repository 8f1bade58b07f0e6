"""The real terminal: taking it over, reading, writing, detecting, and giving it back."""
