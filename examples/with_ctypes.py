"""Dents a car from Python. Usage: with_ctypes.py PATH_OF_THE_CRUMPLE_C_LIBRARY"""

import ctypes
import sys
from ctypes import byref, c_char_p, c_double, c_float, c_uint32, c_uint64, sizeof

SETTINGS_PROFILE = 0
Vec3 = c_float * 3


# A binding may stop each struct after the last field that it uses, at a multiple of 8 bytes.
class Description(ctypes.Structure):
    _fields_ = [
        ("size", c_uint32),
        ("shape_count", c_uint32),
        ("shapes", ctypes.c_void_p),
        ("profile", c_uint64),
    ]


class Hit(ctypes.Structure):
    _fields_ = [("size", c_uint32), ("point", Vec3), ("direction", Vec3), ("speed", c_float)]


class Summary(ctypes.Structure):
    _fields_ = [("size", c_uint32), ("max_displacement", c_float), ("hash", c_uint64)]


class Crumple:
    def __init__(self, path: str) -> None:
        self._library = ctypes.CDLL(path)
        self._library.crumple_last_error.restype = c_char_p

    def call(self, name: str, *arguments: object) -> None:
        if self._library[f"crumple_{name}"](*arguments) != 0:
            raise RuntimeError(self._library.crumple_last_error().decode())

    def create(self, name: str, *arguments: object) -> c_uint64:
        handle = c_uint64()
        self.call(f"{name}_create", *arguments, byref(handle))
        return handle


def main(path: str) -> int:
    crumple = Crumple(path)
    profile = crumple.create("settings", SETTINGS_PROFILE)
    bounds = (c_double * 6)(-1, 0, -2, 1, 1.5, 2)
    crumple.call("settings_set_numbers", profile, b"profile.bounds", bounds, len(bounds))
    description = Description(sizeof(Description), profile=profile)
    definition = crumple.create("definition", byref(description))
    car = crumple.create("body", definition, None)

    hit = Hit(sizeof(Hit), Vec3(0, 0.5, 2), Vec3(0, 0, -1), 6)
    summary = Summary(sizeof(Summary))
    crumple.call("body_hit", car, byref(hit))
    crumple.call("body_get_summary", car, byref(summary))
    print(f"dented by {summary.max_displacement:.3f} m, hash {summary.hash:016x}")

    crumple.call("body_destroy", car)
    crumple.call("definition_destroy", definition)
    crumple.call("settings_destroy", profile)
    try:
        crumple.call("body_hit", car, byref(hit))
    except RuntimeError as error:
        print(error)
        return 0 if summary.max_displacement > 0.1 and "stale" in str(error) else 1
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
