"""Quoting what someone wrote."""


def quoted(text: str) -> str:
    """Someone's input inside an error: short and printable whatever it was."""
    return repr(text if len(text) <= 30 else text[:30] + "…")
