"""`Model`: a tagger with its manifest and its training state, and how they are stored."""
