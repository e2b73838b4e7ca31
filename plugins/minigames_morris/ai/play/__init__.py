"""Choosing a move to play."""
