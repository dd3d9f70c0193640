"""The options with which `test` and `replay` try other settings, without putting them in force."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from gates.base import Message, gate_id
from runner.home import Home
from runner.panel import Panel
from runner.settings import Settings
from runner.settings_file import MODES, guess, parse_settings
from runner.setup import Setup, load_setup
from sekisho.cli.console import t
from sekisho.errors import CommandError
from sekisho.harness.judge import PROMPT_LABELS

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_NO_GATE = Message(
    "--gate {gate}: そのゲートはありません。{guess}", "--gate {gate}: there is no such gate.{guess}"
)


def trial_options(command: Callable[..., None]) -> Callable[..., None]:
    options = (
        click.option(
            "--config",
            type=_FILE,
            help=t(
                "config.toml の代わりに使う設定ファイル。", "A settings file in place of your config.toml."
            ),
        ),
        click.option(
            "--rules",
            type=_FILE,
            help=t(
                "承認済みのルールの代わりに使うファイル。", "A rules file in place of the approved rules."
            ),
        ),
        click.option(
            "--mode",
            "modes",
            multiple=True,
            metavar="ID=MODE",
            help=t("ゲートをこのモードで試します。", "Try a gate in off, shadow, hint or block."),
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


def trial_setup(home: Home, config: Path | None, rules: Path | None, modes: Sequence[str]) -> Setup:
    """The setup in force, with what is being tried laid over it."""
    setup = load_setup(home, os.getcwd(), str(config or ""))
    if rules:
        from sekisho.learning.rules.loading import pattern_rules

        setup = setup.replace(rules=pattern_rules(str(rules)))
    # The project's approved settings outrank the owner's, but must not hide what is being tried.
    tried = parse_settings(config.read_bytes(), str(config))[0] if config and not setup.problems else {}
    settings = Settings(vars(setup.settings), tried, {"gates": dict(map(_mode, modes))})
    setup = setup.replace(settings=settings)
    _refuse([*setup.problems, *Panel(setup).problems()])
    return setup


def check_labels(typed: Sequence[str], setups: Sequence[Setup]) -> None:
    known = {gate_id(label) for setup in setups for label in (*Panel(setup).ids, *PROMPT_LABELS)}
    _refuse(
        [
            _NO_GATE.format(gate=label, guess=guess(gate_id(label), known))
            for label in typed
            if gate_id(label) not in known
        ]
    )


def _mode(typed: str) -> tuple[str, str]:
    gate, _, mode = map(gate_id, typed.partition("="))
    if mode not in MODES:
        listed = ", ".join(MODES)
        raise CommandError(
            f"--mode {typed}: handoff=shadow のように指定してください（{listed}）。",
            f"--mode {typed}: give it as handoff=shadow ({listed}).",
        )
    return gate, mode


def _refuse(problems: Sequence[Message]) -> None:
    if problems:
        raise CommandError.of(*problems)
