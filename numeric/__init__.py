"""Every quantity that the paper defines, computed on data. See docs/numeric.md.

The names listed in `__init__.pyi` are public, and nothing else is. Each folder holds a topic; what the topics share has
a leading underscore. Names load on first use, so importing this package loads neither NumPy nor Numba.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
