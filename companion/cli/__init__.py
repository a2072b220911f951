"""The commands: the one place that wires engine, display and drivers together."""
