"""The pictures and sentences of the Forest page."""
