"""What every stage passes on: a frame, its geometry, its characters and its colours."""
