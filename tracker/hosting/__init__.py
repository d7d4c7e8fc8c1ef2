"""What a server needs around it: backups, its address, its threads."""
