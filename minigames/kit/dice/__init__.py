"""Dice, rules that keep a roll apart from the move, and pips."""
