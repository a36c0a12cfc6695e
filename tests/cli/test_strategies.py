"""`parlour rate`, and strategies in files."""

import sys
from functools import cache
from pathlib import Path

import pytest

import parlour as library
from tests.support.plain_solvers import PlainBox
from tests.support.visitors import InProcess

LAST, HIGHEST = pytest.approx(24.228167, abs=5e-7), pytest.approx(11.3733, abs=5e-5)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(body="return options[-1]", path="mine.py", top=""):
    """The body begins on line 3."""
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(f"{top}\ndef choose(open, roll, options):\n    {body}\n")


@pytest.mark.parametrize(
    ("line", "mean", "shut"),
    [
        ("mine.py:choose", "24.228167", "0.010223"),
        ("Highest", "11.3733", "0.069583"),
        ("random", "20.4188", "0.020393"),
        ("highest --scoring count", "2.34161", "0.069583"),
        ("highest --scoring digits", "18696.556", "0.069583"),
    ],
)
def test_the_known_figures(report, line, mean, shut):
    write()
    rated = report(f"rate {line}")
    assert round(rated["mean_score"], len(mean.split(".")[1])) == float(mean)
    assert round(rated["shut_rate"], 6) == float(shut)


@pytest.mark.parametrize("scoring", ["sum", "count", "digits"])
@pytest.mark.parametrize("one_die", ["never", "low-sum", "high-shut"])
def test_ratings_agree_with_plain_recursion(report, one_die, scoring):
    write()
    plain = PlainBox(9, one_die, scoring)

    @cache
    def mean(boxes, picks):
        roll = plain.rolls(boxes)[-1 if sum(boxes) <= 6 else 0] if boxes else []
        points = 0
        for total, chance in roll:
            after = [mean(left, picks) for left in plain.left_after(boxes, total)[slice(*picks)]]
            points += chance * (sum(after) / len(after) if after else plain.points(boxes))
        return points

    rules = f"--one-die {one_die} --scoring {scoring}"
    for name, picks in {"mine.py:choose": (-1, None), "highest": (1,), "random": (None,)}.items():
        rated = report(f"rate {name} {rules}")
        assert rated["mean_score"] == pytest.approx(mean(plain.full, picks))
        costs = [mistake["cost"] for mistake in rated["costliest"]]
        assert costs == sorted(costs, reverse=True)
        for mistake in rated["costliest"]:
            chose, best = (
                plain.score(tuple(box for box in mistake["open"] if box not in mistake[move]))
                for move in ("chose", "best")
            )
            options = plain.left_after(tuple(mistake["open"]), mistake["roll"])
            assert chose > best == pytest.approx(min(map(plain.score, options)))
    perfect = report(f"rate perfect {rules}")
    assert perfect["mean_score"] == pytest.approx(plain.score(plain.full))
    assert perfect["costliest"] == []


def test_a_lone_mistake_costs_all_that_the_strategy_loses(report):
    slip = "(5, 4) if (sum(open), roll) == (43, 9) and 2 not in open else"
    write(f"return {slip} parlour.best_boxes(open, roll)", top="import parlour")
    rated = report("rate mine.py:choose")
    lost = pytest.approx(rated["mean_score"] - library.expected_score())
    assert rated["costliest"] == [
        {"open": [1, 3, 4, 5, 6, 7, 8, 9], "roll": 9, "chose": [5, 4], "best": [9], "cost": lost}
    ]


def test_twelve_boxes(parlour, report):
    write("return options[0]")
    assert report("rate mine.py:choose --boxes 12") == report("rate highest --boxes 12")
    assert "0.362%" in parlour("rate perfect --boxes 12").stdout.splitlines()[4]


@pytest.mark.parametrize(
    ("top", "body"),
    [
        ("", "return set(options[-1])"),
        ("", "return sorted(options[-1])"),
        ("", "options.reverse(); return options.pop(0)"),
        ("import numpy", "return numpy.array(options[-1])"),
        ("print('Hello')", "print(roll); return options[-1]"),
        ("if __name__ == '__main__': raise SystemExit", "return options[-1]"),
        ("import functools\n@functools.partial", "return options[-1]"),
        ("import dataclasses\n@dataclasses.dataclass\nclass A: a: 'int'", "return options[-1]"),
    ],
)
def test_ways_to_write_the_same_strategy(report, top, body):
    write(body, top=top)
    assert report("rate mine.py:choose")["mean_score"] == LAST


@pytest.mark.parametrize(
    "path",
    ["My Ideas/Mine (1).py", "random ideas.py", "a,b+c.py", r"C:\Users\Me\mine.py", "random.py"],
)
def test_paths_are_kept_as_typed(report, path):
    write(path=path)
    assert report(f"rate '{path}:choose'")["mean_score"] == LAST
    played = report(f"simulate --games 9 --players 'Perfect,{path}:choose' random '{path}:choose'")
    names = [player["strategy"] for player in played["players"]]
    assert names == ["perfect", f"{path}:choose", "random", f"{path}:choose"]


def test_two_files_of_one_name_each_have_their_own_neighbours(report):
    for folder, nth in (("a", -1), ("b", 0)):
        write("import helper; return options[helper.NTH]", f"{folder}/mine.py")
        Path(folder, "helper.py").write_text(f"NTH = {nth}")
    path = sys.path.copy()
    played = report("simulate --players a/mine.py:choose,b/mine.py:choose --games 50000 --seed 1")
    means = [player["mean_score"] for player in played["players"]]
    assert means == pytest.approx([24.23, 11.37], abs=0.2)
    assert sys.path == path


def test_an_edit_is_seen_at_once(report):
    write("return options[-1]")
    assert report("rate mine.py:choose")["mean_score"] == LAST
    write("return options[+0]")
    assert report("rate mine.py:choose")["mean_score"] == HIGHEST


@pytest.mark.parametrize("command", ["rate", "simulate --players highest"])
@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return options[99]", "IndexError: list index out of range"),
        ("open.remove(9)", "AttributeError"),
        ("return json.loads('')", "JSONDecodeError"),
        ("sys.exit(0)", "sys.exit(0)"),
        ("raise KeyboardInterrupt", "interrupted"),
        ("options[0]", "returned None, which is not one of the options. Is a return missing?"),
        ("return 12", "returned 12,"),
        ("return '93'", "returned '93',"),
        ("return [6, 6]", "returned [6, 6],"),
        ("return options[0] * 2", "returned (9, 3, 9, 3),"),
        ("return options", "not one of the options"),
        ("options.append((1,)); return (1,)", "returned (1,),"),
    ],
)
def test_a_fault_is_shown_with_the_position_and_the_line(parlour, command, body, reason):
    write(body, top="import json, sys")
    result = parlour(f"{command} mine.py:choose --json")
    assert result.exit_code == 1
    assert result.stdout == ""
    what, position, where, line = result.stderr.splitlines()
    assert reason in what
    assert position.startswith("  Position: open {")
    assert where.endswith("mine.py, line 3:")
    assert line.strip() == body


def test_a_function_with_the_wrong_arguments_is_shown_the_right_ones(parlour):
    write(top="def few(options): pass")
    result = parlour("rate mine.py:few")
    assert result.exit_code == 1
    assert "must take (open, roll, options)" in result.stderr
    assert "line 1:\n    def few(options)" in result.stderr


def test_the_line_is_the_return_that_gave_the_wrong_answer(parlour):
    write("if open == {1, 2, 3}:\n        return [2]\n    return options[0]")
    printed = parlour("rate mine.py:choose").stderr
    assert "open {1, 2, 3}, roll 3, options [(3,), (2, 1)]" in printed
    assert printed.endswith("line 4:\n    return [2]\n")


@pytest.mark.parametrize(
    ("top", "reason", "where"),
    [
        ("if True", "SyntaxError", "mine.py, line 1"),
        ("import nothing_so_named", "No module named", "mine.py, line 1"),
        ("raise SystemExit", "sys.exit(None)", "mine.py, line 1"),
        ("import helper", "IndentationError", "helper.py, line 2"),
    ],
)
def test_a_file_that_does_not_load_is_shown_with_its_line(parlour, top, reason, where):
    write(top=top)
    Path("helper.py").write_text("a = 1\n  b = 2\n")
    result = parlour("rate mine.py:choose")
    assert result.exit_code == 1
    assert result.stdout == ""
    assert reason in result.stderr
    assert where in result.stderr


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("rate Gone.py:choose", "Cannot read the file Gone.py"),
        ("simulate --players perfect,my own.py:choose", "Cannot read the file my own.py"),
        ("rate mine.py:Choose", "no function or class named 'Choose'. It has: Mine, choose."),
        ("rate mine.py:LIMIT", "no function or class named 'LIMIT'"),
        ("rate mine", "as in mine.py"),
        ("simulate --players lucky,mine.py:choose", "lucky is not a strategy"),
        ("rate highest,random", "Name one strategy"),
        ("simulate --players ,", "1 to 100 players"),
        ("rate highest --boxes 12 --scoring digits", "only 9 boxes"),
    ],
)
def test_a_wrong_name_is_explained(parlour, line, reason):
    write(top="LIMIT = 3\nclass Mine: pass")
    result = parlour(line)
    assert result.exit_code == 2
    assert result.stdout == ""
    assert reason in result.stderr


def test_the_lab_never_runs_a_file(make_app, parlour, tmp_path):
    write(top="open('ran', 'w').close()")
    visitor = InProcess(make_app())
    for name in ("mine.py:choose", f"{tmp_path}/mine.py:choose"):
        assert visitor.get(f"lab?players={name}&games=9&seed=1").code == 422
    assert visitor.get("lab?players=highest&games=9&seed=1").code == 200
    assert not Path("ran").exists()
    parlour("rate mine.py:choose")
    assert Path("ran").exists()


@pytest.mark.parametrize("path", ["ada.py", "My Ideas/ada b.py", "v1.py files/ada.py.txt", "cy"])
def test_a_file_alone_is_read_as_a_tournament_reads_it(report, path):
    write(path=path)
    assert report(f"rate {path}")["mean_score"] == LAST
    played = report(f"simulate --games 9 --players '{path},random'")
    assert [player["strategy"] for player in played["players"]] == [path, "random"]


def test_a_stray_input_is_named(parlour):
    write(top="name = input('Who are you?')")
    said = parlour("rate mine.py").stderr
    assert "It calls input()" in said
    assert "line 1" in said
