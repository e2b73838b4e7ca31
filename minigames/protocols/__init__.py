"""What every client of an outside engine needs, and GTP."""
