"""The files that hold hooks, read as their clients read them and edited without disturbing the rest."""
