"""What both front ends say, as plain text."""
