"""`campfire --backdrop`, with pictures as people have them."""

import resource
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from termfx import frames
from tests.support.terminal import play, run


def two_tone(size=(120, 80)):
    """Bright on the left, dark on the right."""
    picture = Image.new("RGB", size, (40, 40, 40))
    picture.paste((200, 200, 200), (0, 0, size[0] // 2, size[1]))
    return picture


def top_corners(path):
    frame = next(frames("campfire", 120, 80, seed=1, backdrop=path))
    return frame[2, 2].mean() * 255, frame[2, -3].mean() * 255


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.jpg", "RGB"), ("a.jpg", "L"), ("a.jpg", "CMYK"), ("a.png", "P"), ("a.png", "RGBA"), ("a.png", "LA"),
     ("a.png", "I;16"), ("a.webp", "RGB"), ("a.gif", "P"), ("A B.JPEG", "RGB")],
)  # fmt: skip
def test_every_kind_of_picture_looks_the_same(name, mode, tmp_path):
    two_tone().save(tmp_path / "plain.png")
    if mode == "I;16":
        picture = Image.fromarray(np.asarray(two_tone().convert("L")).astype(np.uint16) * 257)
    else:
        picture = two_tone().quantize(2) if mode == "P" else two_tone().convert(mode)
    more = (
        {"save_all": True, "append_images": [Image.new("RGB", picture.size, "red")]} if "gif" in name else {}
    )
    picture.save(tmp_path / name, **more)
    assert top_corners(tmp_path / name) == pytest.approx(top_corners(tmp_path / "plain.png"), abs=4)


def test_a_phone_photo_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    two_tone((8000, 6000)).transpose(Image.Transpose.ROTATE_90).save(tmp_path / "phone.jpg", exif=exif)
    left, right = top_corners(tmp_path / "phone.jpg")
    assert left > 180 and right < 60


def test_clear_parts_show_the_background(tmp_path):
    Image.new("RGBA", (9, 9), (255, 0, 0, 0)).save(tmp_path / "clear.png")
    frame = next(frames("campfire", 120, 80, seed=1, backdrop=tmp_path / "clear.png", background="#00f"))
    assert frame[2, 2, 0] < 0.05 and frame[2, 2, 2] > 0.9


@pytest.mark.parametrize("size", [(200, 40), (40, 160), (100, 100)])
def test_the_hearth_stays_on_its_point_of_the_picture(size, tmp_path):
    picture = Image.new("RGB", (1000, 800))
    picture.paste((0, 0, 255), (200, 0, 400, 800))
    picture.save(tmp_path / "stripe.png")
    options = {"backdrop": tmp_path / "stripe.png", "anchor": "0.3,0.7", "scale": 0.5}
    frame = next(frames("campfire", *size, seed=1, **options))
    stripe, (rows, columns) = (frame[-1, :, 2] > 0.5).nonzero()[0], (frame[..., 0] > 0.9).nonzero()
    assert stripe[-1] == pytest.approx(0.3 * size[0] + max(size[0] / 10, size[1] / 8), abs=2)
    assert columns.mean() == pytest.approx(0.3 * size[0], abs=3)
    assert rows.max() == pytest.approx(0.7 * size[1], abs=5)


def test_a_changed_file_is_read_again(tmp_path):
    two_tone().save(tmp_path / "a.png")
    before = top_corners(tmp_path / "a.png")
    two_tone().transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(tmp_path / "a.png")
    assert top_corners(tmp_path / "a.png") == pytest.approx(before[::-1], abs=4)


def test_deep_grey_is_read_as_other_viewers_show_it(tmp_path):
    grey = np.asarray(two_tone().convert("L"))
    Image.fromarray(grey.astype(np.float32) / 255).save(tmp_path / "float.tiff")
    Image.fromarray(grey.astype(np.uint16) * 257).save(tmp_path / "keyed.png", transparency=200 * 257)
    assert top_corners(tmp_path / "float.tiff") == pytest.approx((200, 40), abs=12)
    assert top_corners(tmp_path / "keyed.png")[0] < 40


def test_the_largest_png_fits_in_a_gigabyte(tmp_path):
    row, packer = bytes(1 + 4 * 12000), zlib.compressobj(1)
    data = b"".join(packer.compress(row * 100) for _ in range(99)) + packer.flush()
    (tmp_path / "large.png").write_bytes(png_header(12000, 9900, 6, data))
    words = "campfire", "--backdrop", tmp_path / "large.png", "--output", tmp_path / "out.png"
    run(*words, check=True, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (900 << 20, 900 << 20)))


def png_header(width, height, kind=0, data=b""):
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, kind, 0, 0, 0), b"IDAT" + data, b"IEND")
    framed = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("missing", "no such file"), ("folder", "not a file"), ("text", "not a picture"), ("cut", "truncated"),
     ("huge", "250 megapixels"), ("large", "120 megapixels"), ("avif", "picture")],
)  # fmt: skip
def test_a_bad_picture_gets_one_line_before_the_screen_is_touched(fault, cause, tmp_path):
    path = tmp_path / "picture"
    if fault == "folder":
        path.mkdir()
    elif fault == "cut":
        Image.effect_noise((300, 300), 50).save(path, "JPEG")
        path.write_bytes(path.read_bytes()[:9000])
    elif fault == "avif":
        Image.effect_noise((300, 300), 50).convert("RGB").save(path, "AVIF", speed=10)
        path.write_bytes(path.read_bytes()[:300] + bytes(9000))
    elif fault == "large":
        path.write_bytes(png_header(12000, 12000))
    elif fault != "missing":
        path.write_bytes(png_header(20000, 20000) if fault == "huge" else b"hello")
    with play("campfire", "--backdrop", path) as terminal:
        assert terminal.ends() == 2
        assert terminal.output.count(b"\n") == 1 and b"\x1b" not in terminal.output
        assert cause.encode() in terminal.output
