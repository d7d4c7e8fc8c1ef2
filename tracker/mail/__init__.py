"""Play between people who are seldom online together: hand-overs, "Since you left", teams and alerts."""
