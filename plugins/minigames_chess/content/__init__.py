"""Rivals, lessons and puzzles."""
