"""The window, events, loop, focus and dimming, and recovery from errors."""
