"""Everything that a user does, without Qt."""
