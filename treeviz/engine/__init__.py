"""How a tree is grown, pruned and followed. Start reading at growth.py."""
