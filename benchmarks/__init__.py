"""Speed as ratios, each from one run. `python -m benchmarks` prints them."""
