"""One module a group of commands. Each has `register(commands)`, and is named in GROUPS.

All are imported for `--help`, so whatever is slow to import is imported in the handler that needs it.
"""

GROUPS = [
    "serve",
    "add",
    "documents",
    "search",
    "ask",
    "decide",
    "export",
    "files",
    "schedules",
    "library",
    "evaluate",
    "users",
    "tokens",
    "audit",
    "runs",
    "stats",
    "roles",
    "skills",
    "new",
    "mcp",
    "doctor",
]
