"""Tables: reading them, typing their columns and preparing them for a model."""
