"""The estimators, and the wording of what they learned."""
