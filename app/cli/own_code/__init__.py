"""Running people's own strategies. Nothing else in Parlour loads anyone's code."""
