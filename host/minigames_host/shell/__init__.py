"""The full-screen shell."""
