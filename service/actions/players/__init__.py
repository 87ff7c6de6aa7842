"""Signing in, accounts, profiles, programs and exports."""
