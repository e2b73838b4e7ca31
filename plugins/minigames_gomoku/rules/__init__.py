"""The rules, the options and the notation."""
