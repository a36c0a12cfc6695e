"""How one person is getting on. All of it is pure."""
