"""The screens about the device itself."""
