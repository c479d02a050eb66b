"""What is wrong with an input: diagnostics, their codes, exceptions and limits."""
