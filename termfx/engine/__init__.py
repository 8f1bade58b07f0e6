"""What an effect is, its options, and giving it time and input."""
