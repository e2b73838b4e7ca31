"""Challenges, and the prestige that they pay."""
