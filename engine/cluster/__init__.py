"""What lets several processes share one PostgreSQL. A home on SQLite uses none of it."""
