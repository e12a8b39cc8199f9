"""OpenAI's chat completions protocol, with the paths and workflows as models."""
