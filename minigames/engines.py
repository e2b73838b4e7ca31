"""Clients of outside engines: GTP's, and the parts for another protocol that is spoken in lines."""

from .protocols.gtp import GtpClient, GtpProcess
from .protocols.process import EngineClient, EngineProcess

__all__ = ["EngineClient", "EngineProcess", "GtpClient", "GtpProcess"]
