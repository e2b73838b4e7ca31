"""Opponents think in another process, so that one that hangs or crashes harms nothing."""
