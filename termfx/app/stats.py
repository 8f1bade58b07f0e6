"""Counting frames, bytes and the time that each stage takes."""

STAGES = ("step", "draw", "encode", "write")
_REFRESH_SECONDS = 0.5


class _Tally:
    def __init__(self, now: float) -> None:
        self.began = now
        self.frames = self.size = 0
        self.seconds = [0.0] * len(STAGES)

    def describe(self, now: float) -> str:
        elapsed, frames = max(now - self.began, 1e-3), max(self.frames, 1)
        stages = "  ".join(
            f"{name} {1000 * s / frames:.2f}" for name, s in zip(STAGES, self.seconds, strict=True)
        )
        return (
            f"{self.frames / elapsed:4.1f} FPS  {self.size / frames:,.0f} bytes/frame  "
            f"{self.size / elapsed / 125:,.0f} kbit/s\n{stages} ms"
        )


class Stats:
    def __init__(self, now: float) -> None:
        self.live = "measuring"
        self._all, self._recent = _Tally(now), _Tally(now)

    def record(self, size: int, times: list[float]) -> None:
        """`times` are when each stage began, and then when the last one ended."""
        for tally in (self._all, self._recent):
            tally.frames += 1
            tally.size += size
            for stage in range(len(STAGES)):
                tally.seconds[stage] += times[stage + 1] - times[stage]
        if times[-1] - self._recent.began >= _REFRESH_SECONDS:
            self.live, self._recent = self._recent.describe(times[-1]), _Tally(times[-1])

    def summary(self, now: float) -> str:
        total = self._all
        return f"{total.frames} frames in {now - total.began:.1f} s: {total.describe(now)}"
