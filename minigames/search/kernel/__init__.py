"""The inner loops of Monte Carlo tree search, which mypyc compiles."""
