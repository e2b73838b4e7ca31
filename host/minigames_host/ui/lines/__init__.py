"""Line mode, the front end that needs no full screen."""
