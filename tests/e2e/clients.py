"""The three real clients: how each is pointed at the scripted model, and the protocol that it speaks."""

import json
import os
import subprocess
import uuid
from dataclasses import dataclass

from tests.e2e.model import ScriptedModel, Shell

API_KEY = "not-a-key-the-model-is-scripted"
PATIENCE = 120


@dataclass(frozen=True)
class Conversation:
    turns: list[str]
    """For each model turn, all the text that the model was sent."""
    output: str


class Client:
    """A client in the sandbox's HOME. A subclass gives `prepare`, `arguments`, `variables` and `stream`."""

    def __init__(self, executable, sandbox):
        self.executable = str(executable)
        self.sandbox = sandbox
        (sandbox.user / "tmp").mkdir()
        self.prepare()

    def install(self, *options):
        done = self.sandbox.cli_process("install", "--host", self.name, *options)
        assert done.returncode == 0, done.stderr.decode()

    def converse(self, prompt, *script, resume=False):
        """Send one prompt without a terminal, in a new session unless `resume` continues the last."""
        with ScriptedModel(self.stream, script) as model:
            done = subprocess.run(
                [self.executable, *self.arguments(prompt, model.url, resume)],
                env=self.environment(model.url),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                timeout=PATIENCE,
                check=False,
            )
        assert done.returncode == 0, done.stdout
        return Conversation(model.turns, done.stdout)

    def verdicts(self, ledger="ledger.jsonl"):
        return [row["verdict"] for row in self.sandbox.rows(ledger)]

    def environment(self, url):
        return {
            **os.environ,
            "TMPDIR": str(self.sandbox.user / "tmp"),
            "SHELL": "/bin/bash",
            # Whatever else the client tries to reach, the model's server gets the request and refuses it.
            "HTTPS_PROXY": url,
            "NO_PROXY": "127.0.0.1",
            **self.variables(url),
        }

    def write(self, name, text):
        self.sandbox.write(self.sandbox.user / name, text)


class Claude(Client):
    name = "claude"

    def prepare(self):
        settings = {"permissions": {"allow": ["Bash"], "defaultMode": "default"}}
        self.write(".claude/settings.json", json.dumps(settings))
        first_run_answers = {
            "hasCompletedOnboarding": True,
            "customApiKeyResponses": {"approved": [API_KEY[-20:]]},
            "projects": {str(self.sandbox.project): {"hasTrustDialogAccepted": True}},
        }
        self.write(".claude.json", json.dumps(first_run_answers))

    def arguments(self, prompt, url, resume):
        return ["--print", "--output-format=stream-json", "--verbose", *["--continue"] * resume, prompt]

    def variables(self, url):
        return {
            "ANTHROPIC_BASE_URL": url,
            "ANTHROPIC_API_KEY": API_KEY,
            "CLAUDE_CODE_TMPDIR": str(self.sandbox.user / "tmp"),
            "XDG_RUNTIME_DIR": str(self.sandbox.user / "tmp"),
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
        }

    def stream(self, parts):
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {"id": _new_id("msg"), "type": "message", "role": "assistant", "model": "scripted"}
        yield {"type": "message_start", "message": message | {"content": [], "usage": usage}}
        for index, part in enumerate(parts):
            if isinstance(part, Shell):
                block = {"type": "tool_use", "id": _new_id("toolu"), "name": "Bash", "input": {}}
                delta = {"type": "input_json_delta", "partial_json": json.dumps({"command": part.command})}
            else:
                block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": part}
            yield {"type": "content_block_start", "index": index, "content_block": block}
            yield {"type": "content_block_delta", "index": index, "delta": delta}
            yield {"type": "content_block_stop", "index": index}
        reason = "tool_use" if isinstance(parts[-1], Shell) else "end_turn"
        yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}
        yield {"type": "message_stop"}


class Codex(Client):
    name = "codex"
    skips_review = True
    """Codex's switch for automation stands for the review that a user gives new hooks in the terminal."""

    def prepare(self):
        self.write(".codex/hooks.json", "{}")
        self.write(
            ".codex/config.toml",
            f"""
            model = "scripted"
            model_provider = "scripted"
            sandbox_mode = "workspace-write"
            check_for_update_on_startup = false
            analytics.enabled = false
            feedback.enabled = false
            features.plugins = false
            features.apps = false
            [projects."{self.sandbox.project}"]
            trust_level = "trusted"
            """,
        )

    def arguments(self, prompt, url, resume):
        review = ["--dangerously-bypass-hook-trust"] * self.skips_review
        command = ["exec", *["resume", "--last"] * resume, "--json", "--skip-git-repo-check"]
        return [*command, *review, self.provider(url), prompt]

    def provider(self, url):
        table = f'name = "scripted", base_url = "{url}", env_key = "SCRIPTED_KEY", wire_api = "responses"'
        return f"--config=model_providers.scripted={{{table}}}"

    def variables(self, url):
        return {"SCRIPTED_KEY": API_KEY}

    def stream(self, parts):
        response = {"id": _new_id("resp")}
        yield {"type": "response.created", "response": response}
        for part in parts:
            if isinstance(part, Shell):
                item = {"type": "function_call", "call_id": _new_id("call"), "name": "exec_command"}
                item["arguments"] = json.dumps({"cmd": part.command})
            else:
                item = {"type": "message", "id": _new_id("msg"), "role": "assistant"}
                item["content"] = [{"type": "output_text", "text": part}]
            yield {"type": "response.output_item.done", "item": item}
        yield {"type": "response.completed", "response": response}


class Gemini(Client):
    name = "gemini"

    def prepare(self):
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "model": {"name": "gemini-2.5-flash"},
            "tools": {"allowed": ["run_shell_command"]},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "privacy": {"usageStatisticsEnabled": False},
        }
        self.write(".gemini/settings.json", json.dumps(settings))
        self.write(".gemini/trustedFolders.json", json.dumps({str(self.sandbox.project): "TRUST_FOLDER"}))

    def arguments(self, prompt, url, resume):
        return ["--output-format=stream-json", *["--resume=latest"] * resume, "--prompt", prompt]

    def variables(self, url):
        return {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": API_KEY, "GEMINI_CLI_NO_RELAUNCH": "true"}

    def stream(self, parts):
        content = [
            {"functionCall": {"name": "run_shell_command", "args": {"command": part.command}}}
            if isinstance(part, Shell)
            else {"text": part}
            for part in parts
        ]
        yield {"candidates": [{"content": {"role": "model", "parts": content}, "finishReason": "STOP"}]}


def _new_id(prefix):
    return f"{prefix}_{uuid.uuid4().hex}"
