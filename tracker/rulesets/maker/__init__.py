"""The pages on which a player makes a rule set, or adds a table to one."""
