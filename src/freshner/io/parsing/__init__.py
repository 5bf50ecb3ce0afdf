"""What the readers of several formats share: columns, records, markup, spans and dates."""
