"""Decks, hands, hidden zones and tricks, with their rules and their view."""
