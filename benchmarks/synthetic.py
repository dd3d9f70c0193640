"""Large Claude Code transcripts for the benchmarks. The same seed gives the same conversation.

Like real ones, they are mostly tool output, stored twice, among rows that are no part of the conversation.
Replies are put together from parts and numbered, so that no cache can make judging them look cheap,
unless they are asked to be `repeating`.
"""

import json
import random
import time
import uuid
from pathlib import Path

from runner.storage import timestamp

MB = 1_000_000

_REPEATED_TEXTS = 8
_NAMES = ("order", "stock", "carrier", "label", "parcel", "route", "depot", "tariff", "customs", "refund")
_PROMPTS = (
    "続けて",
    "go ahead",
    "{name} の一覧が遅いので、原因を調べて直してください。",
    "{name} に重量の上限を追加して。テストも書いて。",
    "Split the {name} module in two, and keep its public names.",
    "Why does the {name} job retry {n} times?",
)
_SENTENCES = (
    (
        "`{name}.py` の問い合わせを 1 回にまとめました。",
        "{n} 件のデータで、応答は半分の時間になりました。",
        "- `{name}_test.py`: 境界のケースを追加しました。",
        "空の入力では、これまでどおり空の一覧を返します。",
        "原因は、ループの中で毎回接続を開いていたことです。",
        "テストは {n} 件すべて通っています。",
    ),
    (
        "I merged the queries in `{name}.py` into one.",
        "With {n} rows the page now takes half the time.",
        "- `{name}_test.py`: added the boundary cases.",
        "An empty input still gives an empty list.",
        "The loop had been opening a connection on every pass.",
        "All {n} tests pass.",
    ),
)
_CODE = (
    "def {0}_of({1}):",
    '    {0} = {1}.get("{0}")',
    "    return {0}  # 送料を含む",
    "    {0}.save({1})",
    "",
)


class _Writer:
    def __init__(self, file, seed, typical_output, repeating):
        self.file = file
        self.random = random.Random(seed)
        self.typical_output = typical_output
        self.repeating = repeating
        self.session = self.parent = self.new_id()
        self.clock = time.time() - self.random.uniform(1, 6) * 86_400
        lines = (self.random.choice(_CODE).format(*self.random.sample(_NAMES, 2)) for _ in range(2_000))
        self.source = "\n".join(lines)

    def new_id(self):
        return str(uuid.UUID(bytes=self.random.randbytes(16)))

    def filled(self, template, dice=None):
        dice = dice or self.random
        return template.format(name=dice.choice(_NAMES), n=dice.randrange(2, 5_000))

    def dice_for_words(self):
        return random.Random(self.random.randrange(_REPEATED_TEXTS)) if self.repeating else self.random

    def code(self, length):
        start = self.random.randrange(len(self.source))
        return (self.source * (length // len(self.source) + 2))[start : start + length]

    def write(self, row):
        self.file.write(json.dumps(row, ensure_ascii=False, separators=(",", ":")).encode() + b"\n")

    def message(self, role, content, **more):
        self.clock += self.random.random()
        head = {"parentUuid": self.parent, "isSidechain": False}
        self.parent = self.new_id()
        message = {"role": role, "content": content}
        if role == "assistant":
            usage = {f"{kind}_tokens": self.random.randrange(9_000) for kind in ("input", "output", "cache")}
            message = {"id": f"msg_{self.parent}", "type": "message"} | message | {"usage": usage}
        place = {"cwd": "/srv/shipping", "sessionId": self.session, "version": "2.1.358", "gitBranch": "main"}
        stamp = {"uuid": self.parent, "timestamp": timestamp(self.clock)}
        self.write(head | {"type": role, "message": message} | stamp | more | place)

    def prompt(self, text=""):
        dice = self.dice_for_words()
        self.message("user", text or self.filled(dice.choice(_PROMPTS), dice), origin={"kind": "human"})

    def say(self, text):
        self.message("assistant", [{"type": "text", "text": text}])

    def reply(self):
        dice = self.dice_for_words()
        sentences = dice.choices(dice.choice(_SENTENCES), k=dice.randint(2, 14))
        self.say("\n".join(self.filled(sentence, dice) for sentence in sentences))

    def call(self, length=0):
        length = length or min(int(self.random.expovariate(1 / self.typical_output)), 30_000)
        path, id = self.filled("/srv/shipping/{name}.py"), f"toolu_{self.new_id()}"
        name, arguments = self.random.choice(
            [
                ("Read", {"file_path": path}),
                ("Edit", {"file_path": path, "old_string": self.code(200), "new_string": self.code(300)}),
                ("Bash", {"command": self.random.choice(("pytest -q", "git diff", "ls src"))}),
            ]
        )
        self.write({"type": "api-request", "sessionId": self.session, "id": self.new_id()})
        if self.random.random() < 0.25:
            self.say(self.filled("Next I will look at {name}."))
        self.message("assistant", [{"type": "tool_use", "id": id, "name": name, "input": arguments}])
        output = self.code(length)
        result = {"tool_use_id": id, "type": "tool_result", "content": output, "is_error": False}
        self.message("user", [result], toolUseResult={"stdout": output, "stderr": ""})


def write_transcript(
    path, size, last="light", reply="Done.", seed=0, typical_output=2_000, *, repeating=False
):
    """About `size` bytes.

    The last turn is "light" (six small calls), "heavy" (also three results of 1 MB) or "whole" (the file).
    """
    last_calls = [400, 1_500, 900, 2_000, 300, 700] + [MB] * 3 * (last == "heavy")
    room = size - 2.3 * sum(last_calls) - 8_000
    with open(path, "wb") as file:
        writer = _Writer(file, seed, typical_output, repeating)
        writer.prompt()
        while file.tell() < room:
            writer.call()
            if last != "whole" and writer.random.random() < 0.1:
                writer.reply()
                writer.prompt()
        if last != "whole":
            writer.reply()
            writer.prompt("Add the tax rate to the invoice export.")
        for length in last_calls:
            writer.call(length)
        writer.say(reply)


def write_history(folder, size, typical_output=2_000, *, repeating=False):
    """Sessions of many sizes, about `size` bytes in all."""
    sizes = random.Random(0)
    while size > 0:
        path = Path(folder, f"project-{size % 5}", f"{size}.jsonl")
        path.parent.mkdir(parents=True, exist_ok=True)
        length = min(int(sizes.expovariate(1 / (6 * MB))), size)
        write_transcript(path, length, seed=size, typical_output=typical_output, repeating=repeating)
        size -= path.stat().st_size
