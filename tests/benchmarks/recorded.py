"""`python recorded.py FILE WORD ...` is `termfx WORD ...`, and saves the true picture of each frame sent."""

import os
import sys

if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    import numpy as np

    from termfx import Encoder
    from termfx.__main__ import main

    path, pictures, encode = sys.argv.pop(1), [], Encoder.encode

    def recording(self, frame, budget):
        if data := encode(self, frame, budget):
            pictures.append(
                (frame.resampled(self.columns, 2 * self.rows).pixels.clip(0, 1) * 255 + 0.5).astype(np.uint8)
            )
        return data

    Encoder.encode = recording
    main()
    np.save(path, pictures)
