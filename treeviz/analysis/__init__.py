"""Numbers about fitted models. Nothing here draws."""
