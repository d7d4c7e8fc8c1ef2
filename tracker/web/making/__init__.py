"""The form that makes a rule set: its draft, the file that it gives, and its preview."""
