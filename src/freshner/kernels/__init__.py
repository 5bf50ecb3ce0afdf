"""What compiled code shares: the compile decorator, array types and vector instructions."""
