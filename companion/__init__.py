"""The engine: rules, records and saved games. It uses no screen and no hardware."""
