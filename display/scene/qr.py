"""QR codes, as the rows of a `QrCode` item."""

from functools import lru_cache


@lru_cache(maxsize=2)
def qr_code(content: str) -> tuple[bytes, ...]:
    """Return the rows of a QR code, with its quiet border."""
    import segno

    # Any mask is valid, and trying all eight takes most of the time.
    code = segno.make_qr(content, error="L", mask=2)
    return tuple(map(bytes, code.matrix_iter(border=4)))
