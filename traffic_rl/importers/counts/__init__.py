"""Readers for turning-count sheets."""
