"""Running the system's own tools."""


class CommandFailed(Exception):
    """A command could not be run, or failed. The message is the first line of its error output."""


def run(*words: str, seconds: float = 10, typed: str = "") -> str:
    """Run a command with `typed` as its input, and return its output or raise `CommandFailed`.

    A secret must be `typed`, since every user of the machine can see the `words`.
    """
    import subprocess

    try:
        done = subprocess.run(
            words, input=typed, capture_output=True, errors="replace", timeout=seconds
        )
    except subprocess.TimeoutExpired:
        raise CommandFailed(f"{words[0]} did not answer") from None
    except OSError as error:
        raise CommandFailed(f"{words[0]}: {error.strerror}") from None
    if done.returncode:
        complaint = done.stderr.strip().partition("\n")[0]
        raise CommandFailed(complaint or f"{words[0]} failed ({done.returncode})")
    return done.stdout
