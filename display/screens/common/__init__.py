"""Screens and controls that any part of the interface can use."""
