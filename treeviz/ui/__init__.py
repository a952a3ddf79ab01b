"""Settings, caches, controls and panels that the pages share."""
