"""Backups: a zip file of every table, in a form that does not depend on the database."""
