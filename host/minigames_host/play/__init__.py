"""One game: its match, clocks, seats and controller, and its import and export."""
