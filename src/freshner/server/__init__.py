"""The doors that speak HTTP. They need the `web` extra."""
