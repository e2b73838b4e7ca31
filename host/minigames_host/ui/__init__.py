"""The two front ends, and the messages, typed commands and guarded view that they share."""
