"""The compiled core of the kit. It imports nothing from outside this folder, and also runs interpreted."""
