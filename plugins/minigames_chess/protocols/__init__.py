"""The protocols that other programs speak, as a client and as an engine."""
