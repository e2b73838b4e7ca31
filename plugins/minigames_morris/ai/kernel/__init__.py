"""The search, compiled by mypyc where there is a C compiler."""
