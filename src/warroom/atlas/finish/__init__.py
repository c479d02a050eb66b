"""Checking a partition, and finding places in it for labels, pieces, connectors and arrows."""
