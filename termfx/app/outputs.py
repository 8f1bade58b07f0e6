"""Keeping the right output for a session, as its size, its answers and its speed become known."""

from typing import TYPE_CHECKING

from termfx.app import glyph_choice
from termfx.encode.encoder import Encoder
from termfx.encode.output import Output
from termfx.errors import UsageError
from termfx.frame.geometry import USUAL_CELL_ASPECT
from termfx.terminal.capabilities import DIRECT_IMAGES, SHARED_IMAGES
from termfx.terminal.session import Session

if TYPE_CHECKING:
    from termfx.terminal.shared_memory import SharedMemory

# A link is slow once it has been below full detail this long, and fast once it has held it this long.
_SLOW_SECONDS, _FAST_SECONDS = 1.0, 1.5


class Outputs:
    """If the user `insists` on pixels, a terminal without them is refused. If not, it falls back."""

    current: Output

    def __init__(self, session: Session, wanted: str, insists: bool) -> None:
        self.wanted, self.glyphs = wanted, ""
        self._session, self._capabilities, self._insists = session, session.capabilities, insists
        self._made_for: object = None
        self._slow, self._may_speed_up = session.capabilities.remote, True
        self._reduced, self._since = True, session.opened_at
        self._shared_memory: SharedMemory | None = None
        self._last_query = session.opening_ack or 0
        self.refit()
        session.before_leaving, session.after_leaving = lambda: self.current.clean_up(), self._unshare

    def step(self) -> str:
        """Want the next of those that are available."""
        ring = glyph_choice.available(self._capabilities)
        self.wanted = ring[(ring.index(self.glyphs) + 1) % len(ring) if self.glyphs in ring else 0]
        return self.wanted

    def ask(self, background: bool = False, theme: bool = False, images: bool = False) -> None:
        """Send the queries that the answers so far have made safe."""
        if not self._session.listening:
            return
        capabilities = self._capabilities
        queries = capabilities.queries(background, theme)
        images |= self.wanted == "pixels" or capabilities.identity.known.images
        if images and capabilities.modern and not (self._shared_memory or capabilities.multiplexer):
            from termfx.encode.kitty import query
            from termfx.terminal.shared_memory import SharedMemory

            self._shared_memory = SharedMemory()
            queries += query(DIRECT_IMAGES)
            queries += b"" if capabilities.remote else query(SHARED_IMAGES, self._shared_memory.share)
        if queries:
            self._last_query = self._session.send(queries, ack=True) or 0

    def judge_speed(self, now: float, reduced: bool) -> bool:
        """`reduced` is whether detail is being given up. Gives whether the verdict has changed."""
        if reduced != self._reduced:
            self._reduced, self._since = reduced, now
        if reduced == self._slow or now < self._since + (_SLOW_SECONDS if reduced else _FAST_SECONDS):
            return False
        if not self._may_speed_up or (
            self.glyphs == "pixels" and self._capabilities.images.get(SHARED_IMAGES)
        ):
            return False
        # Finer glyphs may be what slowed it, so it gets only one try.
        self._slow, self._may_speed_up = reduced, not reduced
        return True

    def refit(self, silent: bool = False) -> bool:
        """Whether there is a new output. `silent` is whether answers have been given up on."""
        capabilities, size = self._capabilities, self._session.picture_size()
        self.glyphs = self.wanted
        if self.wanted == "pixels" and not capabilities.images.get(DIRECT_IMAGES):
            self._refuse_if_sure(silent)
            self.glyphs = "auto"
        is_basic = capabilities.console or capabilities.blocks.value == "ascii"
        if is_basic and not self._insists and self.glyphs in glyph_choice.MOSAIC_NAMES[1:]:
            self.glyphs = "auto"
        if self.glyphs == "auto":
            self.glyphs = glyph_choice.automatic(capabilities, size, self._slow).value
        facts = capabilities.colors.value, capabilities.blocks.value, capabilities.multiplexer
        needs = size, self.glyphs, *facts, capabilities.identity, capabilities.images.get(SHARED_IMAGES)
        if needs == self._made_for:
            return False
        if self._made_for and (cleaning := self.current.clean_up()):
            self._session.send(cleaning)
        self._made_for, self.current = needs, self._new(size.columns, size.rows)
        self.geometry = self.current.geometry(size.cell_aspect or USUAL_CELL_ASPECT)
        return True

    def _refuse_if_sure(self, silent: bool) -> None:
        if self._insists and (silent or self._session.acks.answered >= self._last_query):
            terminal = self._capabilities.multiplexer or "this terminal"
            reason = (
                f"which {terminal} has not confirmed"
                if self._session.listening
                else "and must be able to ask"
            )
            raise UsageError(f"--glyphs pixels needs kitty's graphics protocol, {reason}")

    def _new(self, columns: int, rows: int) -> Output:
        capabilities = self._capabilities
        cells = Encoder(
            columns,
            rows,
            capabilities.colors.value,
            glyphs="text" if self.glyphs == "pixels" else self.glyphs,
            top=self._session.place.top,
            unicode=capabilities.blocks.value == "half" or self.glyphs != "ascii",
            own_blocks=bool(capabilities.own_glyphs),
            glyph_cache=capabilities.identity.known.glyph_cache,
            console=capabilities.console,
        )
        # tmux 3.7 sends the whole pane again at the end of each synchronized update.
        cells.synchronized = not capabilities.multiplexer
        if self.glyphs != "pixels":
            return cells
        from termfx.encode.kitty import ImageOutput

        shared = self._shared_memory if capabilities.images.get(SHARED_IMAGES) else None
        return ImageOutput(cells, shared.share if shared else None)

    def _unshare(self) -> None:
        if self._shared_memory:
            self._shared_memory.clear()
