"""The host: plugin loading, matches, storage, the worker, the shell and the commands."""
