"""`import parlour`, and every example in its page of the manual."""

import doctest
import random
import re

import pytest

import parlour as library
from tests.support.programs import ROOT

PAGE = (ROOT / "docs/python.md").read_text(encoding="utf-8")
MORE = (ROOT / "tests/cli/more_examples.txt").read_text(encoding="utf-8")
"""What the page's files print under commands that it describes, but does not show in full."""


def blocks(language):
    found = re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)
    assert found
    return found


def test_the_python_examples_give_what_they_show():
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks("pycon")), {}, "page", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert failed == 0
    assert tried == PAGE.count(">>> ")


COMMANDS = [
    pytest.param(
        text, id=text.splitlines()[0], marks=pytest.mark.slow if "(estimated)" in text else ()
    )
    for text in [*blocks("console"), *re.split(r"(?m)^(?=\$ )", MORE)[1:]]
]


@pytest.mark.parametrize("example", COMMANDS)
def test_the_commands_print_what_they_show(example, parlour, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for source in blocks("python"):
        (tmp_path / source.split()[1]).write_text(source)
    line, shown = example.removeprefix("$ parlour ").split("\n", 1)
    result = parlour(line)
    printed = result.stderr if result.exit_code else result.stdout
    printed = printed.replace(str(tmp_path), "...")
    if shown.endswith("\n...\n"):
        assert printed.startswith(shown.removesuffix("...\n"))
    else:
        assert printed == shown


def test_the_page_lists_exactly_the_public_names():
    first_column = re.findall(r"^\| (`.*?) \|", PAGE.split("## Every name")[1], re.MULTILINE)
    assert sorted(re.findall(r"\w+", " ".join(first_column))) == sorted(library.__all__)


GAMES = [
    (library.ShutTheBox(), library.AtRandom()),
    (library.Pontoon(), library.PontoonMedium()),
]


def played(rules, player, **rng):
    game = rules.start(2, **rng)
    while not game.outcome:
        game = game.apply(player.choose(game, **rng), **rng)
    return game


@pytest.mark.parametrize(("rules", "player"), GAMES)
def test_a_seed_repeats_a_game_and_without_one_games_differ(rules, player):
    random.seed(3)
    first = played(rules, player)
    assert played(rules, player) != first
    random.seed(3)
    untouched = random.getstate()
    assert played(rules, player, rng=random.Random(3)) == first
    assert random.getstate() == untouched


def test_a_player_refuses_the_wrong_game_and_one_that_is_over():
    for (rules, player), (other_rules, _) in zip(GAMES, GAMES[::-1], strict=True):
        with pytest.raises(library.Refusal, match="plays only"):
            player.play(other_rules.start())
        with pytest.raises(library.Refusal, match="is over"):
            player.choose(played(rules, player))
        with pytest.raises(library.Refusal, match="not a move"):
            rules.start().apply(3)


def test_a_player_may_override_only_play():
    class First(library.Player):
        def play(self, game, rng):
            return game.take(game.free[0])

    assert First().play(library.Pontoon().start(), random.Random()).taken == (0,)


def test_a_game_prints_each_turn_and_the_winners():
    game = library.BoxGame.begun(library.ShutTheBox(10), (1, 0))
    game = game.rolled([5, 5]).shut([10]).rolled([1, 1]).shut([2]).rolled([1, 1])
    assert str(game).splitlines() == [
        "[1 . 3 4 5 6 7 8 9 ..]  Seat 1 rolled 2 and scored 43.",
        "[1 2 3 4 5 6 7 8 9 10]  Seat 0 must roll.",
    ]
    game = game.rolled([5, 5]).shut([10]).rolled([1, 1]).shut([2]).rolled([1, 1])
    assert str(game).endswith("scored 43.\nSeats 0 and 1 win.")
    over = library.PontoonGame((5,) * 25, 0, (0, 1, 2, 3), 20).take(24)
    assert str(over).endswith("5 5 5 5 .\nTotal 25. Seat 1 wins.")


@pytest.mark.parametrize(
    "ask",
    [
        lambda: library.expected_score({10}),
        lambda: library.shut_chance("123"),
        lambda: library.win_chance(to_come=-1),
        lambda: library.win_chance(to_beat=-1),
        lambda: library.best_boxes({1, 2}, 13),
        lambda: library.rate(3),
        lambda: library.rate(library.PontoonEasy()),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(ask):
    with pytest.raises(library.Refusal):
        ask()


def test_a_player_is_rated_afresh_each_time():
    class Nth(library.BoxPlayer):
        nth = 0

        def choose_boxes(self, game, total, rng):
            return game.options[self.nth]

    player = Nth()
    assert library.rate(player).mean_score == pytest.approx(11.3733, abs=5e-5)
    player.nth = -1
    assert library.rate(player).mean_score == pytest.approx(24.228167, abs=5e-7)


def test_a_player_is_rated_with_its_own_choice_of_dice():
    class Copy(library.Perfect):
        pass

    rated = library.rate(Copy(), library.ShutTheBox(one_die="high-shut"))
    assert rated.mean_score == pytest.approx(11.0092, abs=5e-5)


@pytest.mark.parametrize(
    ("method", "answer", "reason"),
    [
        ("choose_boxes", (1,), "not one of the options"),
        ("choose_dice", 3, "3 dice"),
        ("shortlist", [], "one or more"),
        ("play", None, "must return the game"),
    ],
)
def test_a_player_that_breaks_the_rules_is_refused(method, answer, reason):
    player = type("Odd", (library.Highest,), {method: lambda *_: answer})()
    with pytest.raises(library.Refusal, match=reason):
        library.rate(player, library.ShutTheBox(one_die="high-shut"))
