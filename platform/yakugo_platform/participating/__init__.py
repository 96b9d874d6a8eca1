"""A participant's pages and API: their account, their team, the data and their entries."""
