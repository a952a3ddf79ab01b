"""What a forest's trees do alone and together, in numbers."""
