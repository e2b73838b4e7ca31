"""Gomoku opponents."""
