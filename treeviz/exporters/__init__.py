"""Models as text, code, pictures and files."""
