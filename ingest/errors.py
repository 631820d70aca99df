"""What a reader raises for input that it recognises and cannot read."""


class Unreadable(Exception):
    """The message is one line for the user: the cause and, where there is one, the cure."""
