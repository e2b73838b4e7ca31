"""The tags and results that reading and writing share."""

PLAYOK_MORRIS = "70"
"""PlayOK's number for the game. Its settings follow a comma."""
PLAYOK_GAME_TYPE = f"{PLAYOK_MORRIS},0"

PAYOFFS = {"1-0": (1, 0), "0-1": (0, 1), "1/2-1/2": (0.5, 0.5)}
FORFEITS = {"+/-": (1, 0), "-/+": (0, 1), "-/-": (0, 0), "0-0": (0, 0)}

DERIVED = {"white", "black", "whitetype", "blacktype", "fen", "setup", "flying", "plycount"}
"""Tags that are written afresh from the game."""
