"""What a computer player is, and the parts that every engine needs."""
