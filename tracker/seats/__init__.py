"""Makes games and decides who sits where, through links and looks."""
