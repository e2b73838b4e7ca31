"""The four searches in analysis mode.

They score several moves, or only chosen ones, with no noise and no kept table.
"""
