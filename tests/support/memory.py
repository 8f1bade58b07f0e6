"""How much an object holds on to."""

import gc
import sys
from types import FunctionType, ModuleType


def held_bytes(root):
    met, waiting, total = set(), [root], 0
    while waiting:
        each = waiting.pop()
        if id(each) not in met and not isinstance(each, type | ModuleType | FunctionType):
            met.add(id(each))
            total += max(sys.getsizeof(each), getattr(each, "nbytes", 0))
            waiting += gc.get_referents(each)
    return total
