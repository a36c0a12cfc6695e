"""Slow, obvious solvers that share no code with the app's, to check those against."""

from functools import cache
from itertools import combinations, product


def winning_values(free, total, limit=21):
    @cache
    def winners(free, total):
        return [
            value
            for value in sorted(set(free))
            if total + value <= limit and not winners(without(free, value), total + value)
        ]

    def without(free, value):
        at = free.index(value)
        return free[:at] + free[at + 1 :]

    return winners(tuple(sorted(free)), total)


class PlainBox:
    """Shut the Box by recursion. Open boxes are a sorted tuple."""

    def __init__(self, boxes=9, one_die="never", scoring="sum"):
        self.full, self.one_die = tuple(range(1, boxes + 1)), one_die
        self.scoring = scoring
        moves = "rolls", "left_after", "ways_to_make", "lowest_first"
        for name in (*moves, "score", "shut", "play", "stands"):
            setattr(self, name, cache(getattr(self, name)))

    def points(self, boxes):
        """The score if the turn ends here."""
        if self.scoring == "digits":
            return int("".join(map(str, boxes)) or 0)
        return len(boxes) if self.scoring == "count" else sum(boxes)

    def rolls(self, boxes):
        """For each number of dice allowed, each total and its chance."""
        dice = [2]
        if self.one_die == "low-sum" and sum(boxes) <= 6:
            dice = [1]
        if self.one_die == "high-shut" and max(boxes) < 7:
            dice = [2, 1]
        throws = [[sum(faces) for faces in product(range(1, 7), repeat=n)] for n in dice]
        return [[(t, totals.count(t) / len(totals)) for t in set(totals)] for totals in throws]

    def left_after(self, boxes, total):
        """What each legal move leaves, the one that shuts the highest boxes first."""
        moves = filter(set(boxes).issuperset, self.ways_to_make(total))
        return [tuple(box for box in boxes if box not in move) for move in moves]

    def ways_to_make(self, total):
        groups = (c for size in range(1, 5) for c in combinations(self.full[::-1], size))
        return sorted((group for group in groups if sum(group) == total), reverse=True)

    def score(self, boxes):
        if not boxes:
            return 0
        return min(self._score_with(boxes, roll) for roll in self.rolls(boxes))

    def _score_with(self, boxes, roll):
        return sum(
            p * min(map(self.score, self.left_after(boxes, t)), default=self.points(boxes))
            for t, p in roll
        )

    def lowest_first(self, boxes, total):
        """What each legal move leaves, by mean score, which settles a tie in the chance to win."""
        return sorted(self.left_after(boxes, total), key=lambda left: round(self.score(left), 12))

    def shut(self, boxes):
        if not boxes:
            return 1
        return max(
            sum(p * max(map(self.shut, self.left_after(boxes, t)), default=0) for t, p in roll)
            for roll in self.rolls(boxes)
        )

    def win(self, boxes, to_beat, after):
        return self.play(boxes, self.points(self.full) if to_beat is None else to_beat, after)[0]

    def play(self, boxes, to_beat, after):
        """Perfect's chance to win, and its chance to score less than `to_beat`."""
        score = self.points(boxes)
        stuck = (self.stands(score, after) if score <= to_beat else 0, score < to_beat)
        if not boxes:
            return stuck
        options = []
        for roll in self.rolls(boxes):
            win = lower = 0
            for total, chance in roll:
                best = None
                for left in self.lowest_first(boxes, total):
                    result = self.play(left, to_beat, after)
                    if best is None or result[0] > best[0] + 1e-12:
                        best = result
                best = best or stuck
                win += chance * best[0]
                lower += chance * best[1]
            options.append((win, lower, roll))
        if len(options) > 1:
            options.sort(key=lambda o: (-round(o[0], 12), round(self._score_with(boxes, o[2]), 12)))
        return options[0][:2]

    def stands(self, score, after):
        """The chance that none of those to come scores less."""
        if not after or not score:
            return 1
        return (1 - self.play(self.full, score, after - 1)[1]) * self.stands(score, after - 1)
