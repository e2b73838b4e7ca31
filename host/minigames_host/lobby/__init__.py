"""Where the players of a server meet: invitations, rooms, spectators and chat."""
