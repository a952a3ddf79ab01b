"""The parts of a model file, and the checks that each must pass."""
