"""Each module here is one `staffwork` command."""
