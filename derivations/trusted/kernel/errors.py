"""How the kernel refuses."""


class KernelError(Exception):
    """A rule does not apply. It means "not justified", never "false"."""
