"""What the host needs of each classic at every start: its title, picture, help and options."""
