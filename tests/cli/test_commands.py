import pytest

from parlour.shut_the_box.dice import SixSidedDie
from tests.support.visitors import InProcess


def test_dice_checks_ten_million_rolls_unless_told_otherwise(report):
    counts = report("dice")["counts"].values()
    assert sum(counts) == 10_000_000
    assert list(counts) == pytest.approx([10_000_000 / 6] * 6, rel=0.01)  # 14 standard deviations


def test_dice_counts_every_roll(report, parlour):
    assert sum(report("dice --rolls 250,001")["counts"].values()) == 250_001
    assert "at least 30 rolls" in parlour("dice --rolls 1").stdout


@pytest.mark.parametrize(
    ("faces", "verdict"), [(b"\1\2\3\4\5\6", "This fits"), (b"\1\2\3\4\6\6", "does not fit")]
)
def test_dice_judges_the_die(parlour, monkeypatch, faces, verdict):
    monkeypatch.setattr(SixSidedDie, "roll_many", lambda _, rolls, rng: faces * (rolls // 6))
    printed = parlour("dice --rolls 600").stdout
    assert verdict in printed
    assert "16.6667%" in printed


@pytest.mark.parametrize("squares", ["1,1,4", "1 1 4", "'1; 1; 4'", "1, 1, 4", "١,١,٤"])
def test_pontoon_takes_lists_as_they_are_typed(report, squares):
    assert report(f"solve pontoon --squares {squares} --total 17") == {"winning_values": [4]}


def test_the_thirty_one_game(report, parlour):
    line = f"solve pontoon --squares {'1,2,3,4,5,6,' * 4} --limit 31"
    assert report(line) == {"winning_values": [1, 2, 5]}
    assert " ".join(parlour(line).stdout.split()[5:14]) == "1 1 wins 2 2 wins 3 3 loses"


def test_shut_the_box_ranks_by_the_chance_to_win(report, parlour):
    line = "solve shut-the-box --open 1,3,5,6,8 --roll 11 --to-beat 4"
    best, other = report(line)["moves"]
    assert best["boxes"] == [6, 5]
    assert best["win"] == pytest.approx(0.35880, abs=1e-5)
    assert other["boxes"] == [8, 3]
    assert other["win"] == pytest.approx(0.17052, abs=1e-5)
    assert other["score"] < best["score"]
    assert parlour(line).stdout.splitlines()[1].startswith("6 and 5   35.880%")


def test_without_a_roll_it_ranks_the_dice(report):
    best, _ = report("solve shut-the-box --open 1,2,3,4,5,6 --one-die HIGH-SHUT --to-beat 0")[
        "dice"
    ]
    assert best["dice"] == 2
    assert best["shut"] == pytest.approx(0.2208, abs=1e-4)


def test_a_roll_that_ends_the_turn(report, parlour):
    line = "solve shut-the-box --open 1,5,9 --roll 4"
    assert report(line) == {"moves": []}
    assert "score of 15" in parlour(line).stdout


def test_the_commands_take_a_scoring(report, parlour):
    best, *_ = report("solve shut-the-box --roll 12 --scoring Digits")["moves"]
    assert best["boxes"] == [7, 5]
    assert best["score"] == pytest.approx(569.07, abs=0.005)
    line = "solve shut-the-box --open 1,5,9 --scoring digits"
    assert "score of 159" in parlour(f"{line} --roll 4").stdout
    assert report(f"{line} --to-beat 1,000")["dice"][0]["win"] == 1
    (highest,) = report("simulate --players highest --games 50000 --seed 1 --scoring count")[
        "players"
    ]
    assert highest["mean_score"] == pytest.approx(2.3416, abs=0.03)


def test_a_seed_repeats_a_simulation(report, parlour):
    line = "simulate --players Random highest --games 50000 --seed 7"
    random, highest = report(line)["players"]
    assert report(line)["players"] == [random, highest]
    assert random["strategy"] == "random"
    assert random["mean_score"] == pytest.approx(20.42, abs=0.2)
    assert highest["shut_rate"] == pytest.approx(0.0696, abs=0.005)
    assert f"{highest['win_rate']:.3%}" in parlour(line).stdout


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("dice --rolls 0", "from 1 to"),
        ("solve pontoon --squares one", "whole number"),
        ("solve pontoon --squares ,", "at least one"),
        ("solve pontoon --squares 1 --total 22", "That game is over"),
        ("solve shut-the-box --open 1,1", "each open box once"),
        ("solve shut-the-box --open 10", "from 1 to 9"),
        ("solve shut-the-box --roll 1", "Two dice cannot roll 1"),
        ("solve shut-the-box --boxes 11", "--boxes"),
        ("solve shut-the-box --to-beat 79", "from 0 to 78"),
        ("solve shut-the-box --scoring golf", "--scoring"),
        ("solve shut-the-box --boxes 12 --scoring digits", "only 9 boxes"),
        ("simulate --boxes 10 --scoring digits", "only 9 boxes"),
        ("simulate --players lucky", "highest, random, perfect"),
        ("serve --port 99999", "from 0 to 65,535"),
    ],
)
def test_bad_input_is_explained(parlour, line, reason):
    result = parlour(line)
    assert result.exit_code == 2
    assert result.stdout == ""
    assert reason in result.stderr


def test_prune_deletes_only_when_told_to(parlour, host, clock):
    clock.now = 0
    host.start("pontoon")
    assert parlour("prune --dry-run").stdout.startswith("Would delete 1 table idle for over 365")
    assert parlour("prune --days 36500").stdout.startswith("Deleted 0 tables")
    assert host.look().code == 200
    assert parlour("prune").stdout.startswith("Deleted 1 table")
    assert host.look().code == 404


def test_rekey_changes_a_shared_key_on_purpose(parlour, make_app, postgres):
    url = postgres.new_database()
    old = InProcess(make_app(database_url=url, secret_key="old" * 6))
    assert parlour("rekey", database_url=url, secret_key="new" * 6).exit_code == 1
    assert old.get("healthz").code == 200
    assert parlour("rekey --yes", database_url=url, secret_key="new" * 6).exit_code == 0
    assert InProcess(make_app(database_url=url, secret_key="new" * 6)).get("healthz").code == 200
