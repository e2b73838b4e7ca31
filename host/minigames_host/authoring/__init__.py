"""Tools for a plugin's author: starting one, reloading it and checking it."""
