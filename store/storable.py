"""Text as a database column can hold it."""


def storable(text: str) -> str:
    """PostgreSQL holds no NUL, and UTF-8 no lone surrogate."""
    return text.encode("utf-8", "replace").decode().replace("\0", "\ufffd")
