"""What typed text and each command do, in either front end."""
