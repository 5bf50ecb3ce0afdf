"""The one atomic write with its guard, and what the writers of several formats share."""
