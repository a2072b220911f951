"""The steps that make the store's tables. `schema.py` puts them in order."""
