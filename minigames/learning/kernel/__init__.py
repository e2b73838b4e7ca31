"""The learner's hot loops, in typed Python that mypyc compiles."""
