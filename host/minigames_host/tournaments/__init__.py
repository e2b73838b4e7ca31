"""Tournaments on a server: pairing, standings, what an organiser can do, and the director that runs each."""
