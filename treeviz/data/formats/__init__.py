"""File formats. Each turns bytes into columns of cells, and leaves their meaning open."""
