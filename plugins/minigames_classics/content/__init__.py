"""Each classic's lessons and rival."""
