"""The SSH door: who may connect, and the connection that carries each session."""
