"""The four searches as analysts: they weigh several moves, or only chosen ones, with no noise and no memory."""
