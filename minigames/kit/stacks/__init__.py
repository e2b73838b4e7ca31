"""Stacks of pieces on a track, which dice move one at a time."""
