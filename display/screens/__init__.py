"""Screens: state in, a scene of plain data out; an action in, a place to go out."""
