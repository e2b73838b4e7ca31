"""What the searches share that must be quick. It is compiled by mypyc."""
