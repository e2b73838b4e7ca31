"""Installing and uninstalling plugins.

Each plugin gets a folder of its own in the data folder, with those of its dependencies that the host lacks. The
host's environment is never written to. A new folder is filled and tried before it takes the old one's place.
"""
