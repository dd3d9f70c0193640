"""The words for an agent's work, sorted by kind."""

from __future__ import annotations

from gates.base import remembered
from gates.pattern import Pattern
from gates.text import is_japanese

# Kinds of work. "show" passes information on, "ship" lets something out of the machine, and "proceed" is
# whatever the task is.
_ENGLISH = {
    "run": """run execute invoke trigger build compile install uninstall restart launch reload test lint
        generate seed try kick fire spin boot bounce clear flush benchmark profile reproduce measure sync
        typecheck type-check smoke-test curl""",
    "change": """fix add implement write create make update change edit modify refactor rename replace remove
        delete drop move migrate convert port translate apply patch extract split set configure wire hook
        enable disable bump upgrade downgrade pin document clean tidy swap switch insert append put copy save
        adjust correct resolve address handle format optimize optimise simplify improve speed reduce raise
        increase lower extend integrate introduce revert restore strip sort wrap cover repair scaffold draft
        uncomment annotate consolidate unify dedupe rid turn bring fill flesh expose support allow
        prevent limit hide compress accept store persist encrypt sanitize escape redirect paginate localize
        standardize normalize rework repeat flip toggle collapse combine guard""",
    "inspect": """check double-check verify confirm validate look inspect investigate examine dig debug trace
        read open head search grep find scan see review audit analyze analyse compare diagnose figure track
        tail cat explore locate identify count ensure""",
    "show": "paste share send show tell post provide attach report give forward",
    "commit": "commit stage rebase pull fetch stash cherry-pick squash",
    "ship": "push publish release deploy merge ship",
    "proceed": """proceed continue go keep carry start begin finish complete do get work tackle take resume
        press dive knock perform""",
}
RUN, INSPECT, CHANGE = (frozenset((kind,)) for kind in ("run", "inspect", "change"))
_KIND_OF = {verb: kind for kind, verbs in _ENGLISH.items() for verb in verbs.split()}

# A native verb is listed up to the kana that inflects; a noun stands for its する verb.
# "Xにする" is a change, unless X is a way of stopping or of leaving things as they are.
_MAKES_IT_SO = (
    "(?<=[にく])(?<![りしで]に)(?<!ことに|ままに)(?<![や止]めに)"
    "(?<!中止に|保留に|終了に|白紙に|ナシに|ボツに|廃案に)(?:し|する)"
)
_JAPANESE = {
    "run": """実行 実施 起動 ビルド インストール コンパイル テスト リロード 生成 マイグレーション マイグレート
        クリア 計測 測定 再現 投入 走らせ 流[しす] 叩[いきく] たた[いきく] 回[しす] 打[っちつ] 動か[しす]
        立ち上げ やり直[しす] [か掛]け 試[しす] (?<=ベンチマークを)取[っりる] 測[っりる]""",
    "change": f"""修正 実装 追加 追記 作成 変更 更新 編集 置換 削除 除去 移行 移動 移植 翻訳 英訳 和訳 変換
        適用 反映 対応 対処 解消 解決 改善 改修 導入 設定 整理 整形 整備 統一 統合 分割 分離 抽出 調整 保存
        記述 記載 記録 定義 登録 用意 構築 拡張 挿入 [一-鿿]{{2}}化 リファクタ(?:リング)? リネーム
        コメントアウト コピー コピペ アップデート アップグレード セットアップ フォーマット
        (?:書き|置き|差し|切り|入れ|並べ)[換替]え 書き加え 書き出[しす] 切り出[しす] 組み込[んみむ]
        (?<![しりきげ見])直[しすそ] (?:書き|作り)直[しす]
        書[いきくこ] 作[っりるろ] 足[しすそ] 通[しす] 消[しす] 外[しす] 移[しす] 戻[しす] 潰[しす] 訳[しす]
        増や[しす] 減ら[しす] 変え 改め(?!て) 加え 入れ (?<!気を)[付つ]け (?<!切り|申し|差し|存じ)上げ 下げ
        埋め 揃え そろえ まとめ 分け 当て 片[付づ]け 上書き {_MAKES_IT_SO}""",
    "inspect": """確認 調査 検証 検索 点検 特定 分析 解析 比較 精査 チェック デバッグ レビュー grep 調べ
        確かめ 見直[しす] 見(?!せ) 読[んみむ] 探[しすっりる] 追[っいう] 洗い出[しす] 突き止め 深掘り
        切り分け""",
    "show": """貼り付け 貼りつけ 貼付 貼[っりる] ペースト 共有 添付 提示 提供 報告 教え 教示 連絡 見せ 知らせ
        送[っりる]""",
    "commit": "コミット リベース commit rebase pull",
    "ship": "プッシュ 公開 リリース デプロイ マージ 送信 push publish deploy merge",
    "proceed": """続行 継続 再開 開始 着手 作業 進行 続け つづけ 進め すすめ 進[んみむ] 始め 仕上げ 終わらせ
        済ませ 試み や[っりるろ] 行[っいう] 取り[か掛]か[っりるらろ] 取り組[んみむ] (?<=目)い[きく]
        (?<=に)[入移][っりるら] 完[了成]させ""",
}
JAPANESE_VERB = Pattern(*(f"(?P<{kind}>{'|'.join(verbs.split())})" for kind, verbs in _JAPANESE.items()))

_BEFORE_A_VERB = Pattern(r"(?:^|\b(?:and|then) )(?:(?:also|just|now|then|go ahead and) )*")
# A light verb takes its meaning from the noun after it: "give it a run", "do a rebuild", "take a look".
_LIGHT_VERB = (
    r"(?:giv(?:e|ing) (?!me|us)[^,.]{1,40}? |do |tak(?:e|ing) (?:\w+ for )?|have )(?:an?|another) "
    r"(?:(?:quick|closer|full|clean|fresh) )?"
)
# Phrases whose first word would mislead, by their kind.
_IDIOMS = {
    "run": (
        rf"{_LIGHT_VERB}(?:⟦⟧|go\b|shot|whirl)",
        r"an? (?:quick|fresh) (?:⟦⟧|re-?(?:run|build))",  # worth a quick…
        r"(?:re-?)?ran |rebuilt ",  # if you ran
        r"type ⟦⟧|hit \w+ with|give \w+ \w+ (?:runs|tries)",
        r"start(?:ing)? (?:up |the (?:\w+ )?(?:server|app|container|service|worker))",
    ),
    "change": (
        r"(?:pull|comment|rip) (?:\w+ )?out|build (?:me|an?) |give (?:each|every|the) \w+ (?:its|an?) ",
        r"(?:fixed|changed|updated|applied|added|implemented)\?",  # want it fixed?
    ),
    "inspect": (r"make sure",),
    "show": (r"let me know|drop the output|copy [^,.]{1,40} (?:to me|here|into the chat)",),
    "proceed": (r"⟦⟧|mov(?:e|ing) on\b|the (?:next|rest)\b",),
}
_PHRASE_HEAD = Pattern(
    *(f"(?P<{kind}>{'|'.join(idioms)})" for kind, idioms in _IDIOMS.items()),
    rf"(?:{_LIGHT_VERB}(?=[a-z]))?(?P<word>[a-z-]+)",
)


def english_kind(word: str) -> str:
    """The kind of work that a verb names, in its plain or -ing form and with or without "re". Else empty."""
    stem = word.removesuffix("ing")
    for form in (word,) if stem == word else (word, stem, stem + "e", stem[:-1]):
        if kind := _KIND_OF.get(form) or _KIND_OF.get(form.removeprefix("re").lstrip("-")):
            return kind
    return ""


def kind_of_phrase(phrase: str) -> str:
    """The kind of work that an English phrase names, given that it starts with its verb."""
    head = _PHRASE_HEAD.match(phrase)
    if head is None:
        return ""
    return english_kind(head["word"]) if head["word"] else head.lastgroup or ""


@remembered
def kinds_in(step: str) -> frozenset[str]:
    """The kinds of work in a step: its Japanese verbs, or its English ones at the head of a phrase."""
    if is_japanese(step):
        return frozenset(verb.lastgroup or "" for verb in JAPANESE_VERB.finditer(step))
    return frozenset(filter(None, map(kind_of_phrase, _BEFORE_A_VERB.split(step))))
