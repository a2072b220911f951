"""A frame as plain data."""

from display.scene.builder import Key, Scene, Style, remembered

__all__ = ["Key", "Scene", "Style", "remembered"]
