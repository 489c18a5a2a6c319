"""The exceptions and the warning of Sunfield. Their texts are those that the command line prints."""


class Error(Exception):
    """The work could not be done, as with no OpenGL driver or a full disk."""


class InputError(Error, ValueError):
    """A file, a setting or an argument has to be changed. The message names the cause and the remedy."""


class Cancelled(Error):
    """Another thread stopped the work with `Project.cancel`."""


class SunfieldWarning(UserWarning):
    """Something may make the result differ from what was meant."""
