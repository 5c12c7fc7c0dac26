"""The paths that an editor records as URIs."""

from openloops.core.nested import dig


def path_of(uri: object) -> str:
    """The path of a URI, which is a text or an object. A remote one's is a path on its own host."""
    if isinstance(uri, str):
        from urllib.parse import unquote  # It is slow to import, and most runs need no URI.

        scheme, separator, rest = uri.partition("://")
        if not separator:
            return uri
        host, slash, path = rest.partition("/")
        path = unquote(slash + path)
    else:
        scheme, host, path = dig(uri, "scheme"), dig(uri, "authority"), dig(uri, "path")
    if not isinstance(path, str):
        return ""
    if scheme == "file" and host:  # A Windows share.
        return f"//{host}{path}".replace("/", "\\")
    if path[2:3] == ":":  # A Windows drive, as in /c:/code.
        return path[1:].replace("/", "\\")
    return path
