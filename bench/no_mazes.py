"""Pictures with lines in them and no maze."""

import math
from collections.abc import Callable
from random import Random

from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

WIDTH, HEIGHT = 800, 600
WORDS = "The school trip is on Friday. Please bring a lunch. MENU Sale 2026 SESSION 8&5@ Hedge".split()


def lines_of_text(draw: ImageDraw.ImageDraw, chance: Random, size: int, outline: int) -> None:
    for top in range(20, HEIGHT - size, round(size * chance.uniform(1.1, 1.8))):
        words, font = " ".join(chance.choices(WORDS, k=WIDTH // size // 3 + 1)), ImageFont.load_default(size)
        draw.text((20, top), words, "white" if outline else "black", font, stroke_width=outline, stroke_fill="black")


def letter(draw: ImageDraw.ImageDraw, chance: Random) -> None:
    lines_of_text(draw, chance, chance.randint(10, 40), 0)
    draw.rectangle((8, 8, WIDTH - 8, HEIGHT - 8), outline="black", width=chance.randint(0, 3))


def logo(draw: ImageDraw.ImageDraw, chance: Random) -> None:
    lines_of_text(draw, chance, chance.randint(90, 300), chance.choice([0, 4]))


def table(draw: ImageDraw.ImageDraw, chance: Random) -> None:
    """A crossword, a sudoku or a form."""
    side, blacks = chance.randint(30, 70), chance.choice([0, 0.2])
    for left in range(20, WIDTH - side, side):
        for top in range(20, HEIGHT - side, side):
            draw.rectangle((left, top, left + side, top + side), "black" if chance.random() < blacks else None, "black")
            draw.text((left + 4, top + 2), chance.choice("  123456789"), "black", ImageFont.load_default(side // 2))


def code(draw: ImageDraw.ImageDraw, chance: Random) -> None:
    """A bar code of one or two dimensions."""
    side = chance.randint(4, 20)
    height = chance.choice([side, HEIGHT - 80])
    for left in range(140, 660, side):
        for top in range(40, HEIGHT - 40, height):
            draw.rectangle((left, top, left + side - 1, top + height - 1), chance.choice(["black", "white"]))


def chart(draw: ImageDraw.ImageDraw, chance: Random) -> None:
    draw.line([(60, 30), (60, HEIGHT - 50), (WIDTH - 30, HEIGHT - 50)], "black", 2)
    step, has_bars = chance.randint(15, 70), chance.random() < 0.4
    for color in ["black", "green", "red"][: 1 if has_bars else 3]:
        points = [(x, chance.uniform(60, HEIGHT - 80)) for x in range(80, WIDTH - 60, step)]
        if has_bars:
            for x, y in points:
                draw.rectangle((x, y, x + step // 2, HEIGHT - 50), outline=color, width=2)
        else:
            draw.line(points, color, 3)


def shapes(draw: ImageDraw.ImageDraw, chance: Random) -> None:
    """A cover, or a page to colour in."""
    is_colored = chance.random() < 0.5
    for _ in range(chance.randint(5, 40)):
        x, y, radius = chance.uniform(0, WIDTH), chance.uniform(0, HEIGHT), chance.uniform(15, 150)
        turn, corners = chance.uniform(0, math.tau), chance.choice([3, 4, 5, 40])
        angles = [turn + math.tau * i / corners for i in range(corners)]
        fill = f"hsl({chance.randrange(360)},70%,60%)" if is_colored else "white"
        draw.polygon([(x + radius * math.cos(at), y + radius * math.sin(at)) for at in angles], fill, "black", 4)


def texture(draw: ImageDraw.ImageDraw, chance: Random) -> None:
    """Grass, hair or gravel."""
    length = chance.randint(5, 80)
    for _ in range(40_000 // length):
        x, y, angle = chance.uniform(0, WIDTH), chance.uniform(0, HEIGHT), chance.uniform(0, math.pi)
        color = f"hsl({chance.randint(40, 120)},40%,{chance.randint(10, 70)}%)"
        draw.line([(x, y), (x + length * math.cos(angle), y + length * math.sin(angle))], color, chance.randint(2, 9))


KINDS: list[Callable[[ImageDraw.ImageDraw, Random], None]] = [letter, logo, table, code, chart, shapes, texture]


def no_maze(seed: int) -> Image.Image:
    chance, image = Random(seed), Image.new("RGB", (WIDTH, HEIGHT), "white")
    KINDS[seed % len(KINDS)](ImageDraw.Draw(image), chance)
    if chance.random() < 0.3:
        image = image.rotate(chance.uniform(-20, 20), fillcolor="white").filter(ImageFilter.GaussianBlur(1))
    return ImageOps.invert(image) if chance.random() < 0.2 else image
