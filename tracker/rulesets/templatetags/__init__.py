"""Tags for the maker's templates."""
