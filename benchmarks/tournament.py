"""`parlour tournament` for a class of thirty, against `parlour rate` for each entry in turn."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.simulate import parlour

CHOICES = (
    "options[0]",
    "options[-1]",
    "min(options, key=len)",
    "max(options, key=len)",
    "max(options, key=min)",
    "options[roll % len(options)]",
    "min(options, key=lambda boxes: 1 in boxes)",
    "max(options, key=lambda boxes: sum(box * box for box in boxes))",
    "min(options, key=lambda boxes: len(open.difference(boxes)))",
)
BY_CHANCE = "random.choice(options[:2])"


def write_class(folder: Path, by_chance: int) -> list[Path]:
    """Thirty entries, of which that many use chance."""
    files = [folder / f"pupil{number}.py" for number in range(30)]
    for number, file in enumerate(files):
        choice = BY_CHANCE if number < by_chance else CHOICES[number % len(CHOICES)]
        file.write_text(f"import random\ndef choose(open, roll, options):\n    return {choice}\n")
    return files


def main() -> None:
    """Print the times, and their ratio."""
    for by_chance in (0, 3):
        with TemporaryDirectory() as folder:
            files = write_class(Path(folder), by_chance)
            together, _ = parlour(f"tournament {folder}")
            in_turn = sum(parlour(f"rate {file}:choose")[0] for file in files)
        print(
            f"30 entries, {by_chance} of them by chance: {together:.1f} s, "
            f"{in_turn / together:.1f} times as fast as rating each in turn"
        )


if __name__ == "__main__":
    main()
