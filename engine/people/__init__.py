"""What a team needs beside its accounts: signing in, limits, sharing and the audit log."""
