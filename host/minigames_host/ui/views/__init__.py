"""A plugin's view as both front ends use it: drawn safely, picked from, and marked with hints."""
