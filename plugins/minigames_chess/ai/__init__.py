"""The computer: its levels, how it plays, how it coaches, and the kernel under both."""
