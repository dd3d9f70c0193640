"""Registers the hooks with the clients, moves other hooks under the runner, and checks the result.

install, uninstall   `probe` tries the command. `plan` reads the `files` of one of the `clients`, and lets
                     `moves` and `own_hooks` edit them in memory. `sekisho.writes` then writes them all,
                     with the `state` that undoes it.
doctor               `doctor` examines each client, and `health` the rest.
a session's start    `selfcheck`, which with `record` is all that the hook imports from here.
"""
