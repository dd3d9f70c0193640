"""Past blocks, for `audit`, `why` and `wrong`: read from ledgers, marked by the owner, and kept as cases."""
