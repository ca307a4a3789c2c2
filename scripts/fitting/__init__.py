"""Fits the weights of pairing. scripts/fit is its command."""
