"""Clients of the outside engines that speak GTP. Each module has its game's `Client`."""
