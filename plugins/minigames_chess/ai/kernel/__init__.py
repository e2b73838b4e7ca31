"""The engine: typed Python that mypyc compiles, and that also runs as it is."""
