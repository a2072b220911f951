"""The engine: rules, records and saved games. It uses no screen and no hardware."""

__version__ = "1.0.0"
