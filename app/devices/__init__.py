"""My devices: being one person in several browsers."""
