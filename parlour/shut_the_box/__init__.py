"""Shut the Box: roll the dice, and shut boxes that add up to the roll."""
