import pytest


@pytest.fixture
def lose(luck):
    def lose(player, extra=None):
        """Play a turn that scores 43, or less by the box `extra`."""
        player.look()
        for box in [2, extra] if extra else [2]:
            luck.will_roll(box // 2, box - box // 2)
            player.press(action="roll")
            player.press(box=box)
        luck.will_roll(1, 1)
        return player.press(action="roll")

    return lose
