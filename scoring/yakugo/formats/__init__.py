"""Outputs and test sets, in the formats that shared tasks use."""
