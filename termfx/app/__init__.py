"""Playing: the loop, the playlist and the library's entry points."""
