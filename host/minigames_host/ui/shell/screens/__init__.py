"""The shell's screens, one to a file. They open one another through `Shell.open`, and never import one another."""
