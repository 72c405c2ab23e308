"""Shares, sentiment, impact and trends."""
