"""Labelled text: what counts as gold, splits, copies and leaks, and choosing sentences."""
