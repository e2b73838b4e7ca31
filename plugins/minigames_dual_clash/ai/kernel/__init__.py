"""The compiled part of the AI. It knows the two axes only as tables."""
