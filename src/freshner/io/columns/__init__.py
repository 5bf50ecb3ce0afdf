"""What the one reader of column files, `formats/conll.py`, needs to know of each kind."""
