"""libchafa through ctypes, set up to be as quick as it can: one thread, and the least work."""

import ctypes
from ctypes import POINTER, c_char_p, c_float, c_int, c_size_t, c_void_p

import numpy as np

MODES = {"truecolor": 0, "256": 2, "16": 3, "none": 5}
RGB8 = 8


class GString(ctypes.Structure):
    _fields_ = (("text", c_void_p), ("length", c_size_t))


class Chafa:
    def __init__(self, columns, rows, colors="truecolor", symbols="vhalf+space"):
        self.library = ctypes.CDLL("libchafa.so.0")
        self.call("chafa_set_n_threads", None, c_int(1))
        symbol_map = c_void_p(self.call("chafa_symbol_map_new", c_void_p))
        self.call("chafa_symbol_map_apply_selectors", c_int, symbol_map, c_char_p(symbols.encode()), None)
        config = c_void_p(self.call("chafa_canvas_config_new", c_void_p))
        self.call("chafa_canvas_config_set_geometry", None, config, columns, rows)
        self.call("chafa_canvas_config_set_canvas_mode", None, config, MODES[colors])
        self.call("chafa_canvas_config_set_symbol_map", None, config, symbol_map)
        self.call("chafa_canvas_config_set_work_factor", None, config, c_float(0))
        self.call("chafa_canvas_config_set_preprocessing_enabled", None, config, 0)
        self.canvas = c_void_p(self.call("chafa_canvas_new", c_void_p, config))

    def call(self, name, returns, *arguments):
        function = getattr(self.library, name)
        function.restype = returns
        return function(*arguments)

    def encode(self, frame):
        height, width, _ = frame.shape
        levels = (frame * 255 + 0.5).astype(np.uint8)
        pixels = c_void_p(levels.ctypes.data)
        self.call("chafa_canvas_draw_all_pixels", None, self.canvas, RGB8, pixels, width, height, 3 * width)
        printed = self.call("chafa_canvas_print", POINTER(GString), self.canvas, None)
        data = ctypes.string_at(printed.contents.text, printed.contents.length)
        self.call("g_string_free", c_void_p, printed, 1)
        return data
