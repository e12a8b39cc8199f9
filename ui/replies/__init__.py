"""A run as one reply, for clients that show Markdown and have no cards: chat front-ends and MCP hosts."""
