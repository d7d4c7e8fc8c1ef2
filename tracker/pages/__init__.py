"""The pages that every game has: the home page, the seats page, a seat's screen and the charts."""
