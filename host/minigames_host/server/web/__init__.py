"""The web door: the same shell, in xterm.js over a WebSocket."""
