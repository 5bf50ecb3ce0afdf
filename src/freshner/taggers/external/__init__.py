"""Other libraries' taggers. A new library is one module here, and one line in `libraries`."""
