"""Presets, rivals, lessons and puzzles."""
