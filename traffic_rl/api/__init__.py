"""One function per command, shared by the CLI and by Python callers."""
