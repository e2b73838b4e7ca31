"""Paths, settings, the log and text files."""
