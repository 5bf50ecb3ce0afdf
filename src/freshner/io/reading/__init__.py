"""Bytes and lines from files, folders, URLs and pipes."""
