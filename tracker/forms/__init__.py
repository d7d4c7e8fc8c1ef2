"""What players type and upload: fields, and spreadsheets."""
