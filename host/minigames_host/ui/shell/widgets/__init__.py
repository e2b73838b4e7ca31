"""Menus, dialogs and text input, which know nothing of games."""
