"""Plain text: wording, safe characters, lines and dates. Imports nothing else of warroom."""
