"""The device as a player of Lotus. It is loaded only when it is used."""
