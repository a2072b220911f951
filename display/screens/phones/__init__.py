"""Switching phones on, the codes to scan, and the Wi-Fi."""
