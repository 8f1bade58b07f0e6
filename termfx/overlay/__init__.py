"""What is laid over an effect: notices, panels and the clock."""
