"""What speaks HTTP. It needs the `web` extra."""
