"""A person labels, and a tagger learns beside them. `web/` puts a page before this."""
