"""Gomocup's protocol: outside engines as opponents and coaches, and this AI as a brain."""
