"""The version, apart so that every layer and the build can read it."""

__version__ = "0.2.0"
