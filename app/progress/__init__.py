"""How one person is getting on. All of it is pure, and none of it grows with play."""
