"""When a frame may go and in how much detail, so that a slow link never queues."""
