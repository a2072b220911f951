"""A frame as plain data."""

from display.scene.builder import Key, Scene, Style, chosen_if, remembered

__all__ = ["Key", "Scene", "Style", "chosen_if", "remembered"]
