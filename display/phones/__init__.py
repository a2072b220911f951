"""The web front end. It is loaded only while phones are on."""
