"""The third stage: which of the stale cells to send, and how exactly, by merging or by posterizing."""

from termfx.arrays import Ints, Packed
from termfx.encode.budget import FOR_HALVES, FOR_PATTERNS, ErrorBudget
from termfx.encode.cells import Picture
from termfx.encode.changes import Changes, compared
from termfx.encode.detail import Detail
from termfx.encode.fit import Fit
from termfx.encode.indexed import Nearest
from termfx.encode.merge import Merger
from termfx.encode.palette import AdaptivePalette
from termfx.encode.posterize import posterized
from termfx.encode.screen import Screen

# A terminal's own colours are far apart, so that much error goes unnoticed beside theirs.
_UNNOTICED_WEIGHT, _COARSENESS = 600, {"256": 1, "16": 4}
# xterm.js draws each new pair of colours into a cache. This many stay cached, and show no bands.
_CACHED_COLORS = 128
# Where fidelity is promised, a palette this large halves the bytes of a picture that it suits: one in which
# many cells change, too fast for contours to show, and whose colours it fits within a share of the error
# allowed.
_TRIED_COLORS, _LEAST_CELLS, _MOST_MISFIT = 64, 2500, 0.6
# A palette's fit wavers, and giving it up for that would double the bytes until the next trial.
_MOST_MISFIT_IN_USE = 0.9
# Choosing a palette takes as long as several frames, so the first frames do not wait for it, and a
# trial that has failed is not soon repeated.
_FIRST_TRIAL, _FRAMES_BETWEEN_TRIALS = 3, 150
# Posterizing spends about one part in this many of its weight on each pixel.
_WEIGHT_TO_ERROR = 10
# A terminal pays for each run that it draws, and about this many times what the run's bytes suggest.
_DRAWING_COST = 2


class Reducer:
    def __init__(self, fit: Fit, colors: str, glyph_cache: bool) -> None:
        self._fit = fit
        self._coarseness = _COARSENESS.get(colors, 0)
        self._cached_colors = _CACHED_COLORS * (glyph_cache and not fit.palette)
        self._palette = AdaptivePalette(fit.palette)
        self._merge = Merger(fit.mosaic)
        self._leniency = FOR_PATTERNS if fit.mosaic.parts > 2 and not fit.palette else FOR_HALVES
        self._next_trial = _FIRST_TRIAL
        self.posterizing = False
        """Whether the last frame came out in few colours."""

    def __call__(self, at: Ints, picture: Picture, screen: Screen, detail: Detail) -> tuple[Ints, Packed]:
        fit, count, in_use = self._fit, detail.colors or self._cached_colors, self.posterizing
        self.posterizing = bool(count or fit.palette)
        changes = compared(at, picture, screen, fit, whole_cells=self.posterizing)
        budget = ErrorBudget(detail, changes, picture, self._leniency)
        weight = _WEIGHT_TO_ERROR * budget.each * (1 if detail.thrifty else _DRAWING_COST)
        worth_trying = detail.weight or (budget.rapid and len(at) >= _LEAST_CELLS)
        if self.posterizing:
            weight = max(min(weight, budget.weight), detail.weight)
            weight = max(weight, self._coarseness * (_UNNOTICED_WEIGHT + detail.weight))
            budget.waive()
            palette = self._palette.update(changes, picture, count, weight) if count else None
        elif worth_trying and (
            palette := self._trial(changes, picture, budget, weight, screen.frames, in_use)
        ):
            self.posterizing = True
        else:
            return self._merge(changes, budget, detail.thrifty)
        return posterized(changes, picture.true_colors, fit, palette, weight, budget)

    def _trial(
        self, changes: Changes, picture: Picture, budget: ErrorBudget, weight: float, frame: int, in_use: bool
    ) -> Nearest | None:
        """A palette, if one suits."""
        if frame < self._next_trial:
            return None
        palette = self._palette.update(changes, picture, _TRIED_COLORS, weight)
        if self._palette.misfit <= (_MOST_MISFIT_IN_USE if in_use else _MOST_MISFIT) * budget.each:
            return palette
        self._palette, self._next_trial = AdaptivePalette(None), frame + _FRAMES_BETWEEN_TRIALS
        return None
