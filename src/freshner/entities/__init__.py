"""Which spellings stand for one person, place or body, and how often each is named."""
