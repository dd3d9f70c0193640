"""The verbs and nouns of work on files. A word that is missing here costs a catch, never a false block."""

from __future__ import annotations

from gates.pattern import Pattern

# "Build" and "review" are verbs after these, but not in "trash the old build files".
_BEFORE_A_VERB = (
    r"(?:^|(?<=[,:;.] )|(?<=\n)|\b(?:and|then|by|to|with|on|you|please|just|also|now|start|begin|try|keep) )"
)


def _any(words: str) -> str:
    return "|".join(words.split())


def _verbs(words: str, after: str = r"\b") -> str:
    """Plain or in -ing, with or without "re"."""
    return rf"{after}(?:re-?)?(?:{'|'.join(verb.removesuffix('e') for verb in words.split())})(?:e|\w?ing)?\b"


def _nouns(words: str) -> str:
    return rf"(?<![a-z])(?:{_any(words)})s?(?![a-z])"


# These are harmless whatever their object.
AUTHORING = Pattern(
    # To write
    _any("""修正 実装 追記 編集 置換 分割 抽出 変換 統一 改名 定義 記[述載] リファクタ リネーム コミット 訳
        (?<![しりきげ])直[しすそ] 振り直 書[いくこ] 書き(?!込) 置き[換替]え 切り出 組み込 手を入れ 上書き
        返すよう 囲[みむん]"""),
    _verbs(
        """fix patch correct repair implement write author draft edit refactor rename replace swap convert
        port translate document annotate extract split wrap wire scaffold commit inline hoist memoize
        simplify standardize optimize guard escape uncomment""",
        after=_BEFORE_A_VERB,
    ),
    r"\b(?:put\w* (?:\w+ ){0,2}(?:together|back)|(?:pull|comment)\w* \w+ out)\b|(?:fixed|implemented)\?",
    # To derive from the source
    r"ビルド|コンパイル|再生成|インストール|(?:bundle|npm|pnpm|yarn|pip) install",
    _verbs("build compile regenerate install lint", after=_BEFORE_A_VERB),
    r"\ban? re-?(?:run|build|install)\b",
    # To read
    _any("""調[べ査] 確[認か] 検[証索] 特定 分析 計算 集計 比較 計測 測[定っり] ベンチマーク 再現
        レビュー デバッグ 深掘り 探[しすっり] 読[んみむ] 見[てまる] 追[っい]"""),
    _verbs(
        """read look verify inspect examine investigate debug diagnose dig trace search grep find review
        compare profile measure reproduce compute calculate""",
        after=_BEFORE_A_VERB,
    ),
    r"\b(?:check(?:ing)?\b(?! out| in\b| with)|see (?:if|wh|how)|confirm that)",
    r"\b(?:a|closer|quick|another) look\b",
    r"\b(?:the output (?:of|from)|(?:me with the|your \w+) (?:output|results?)|what happens)\b",
    # To restart or to try the developer's own process
    r"(?:サーバー?|ワーカー|コンテナ|アプリ)[をの]?.{0,10}(?:起動|立ち上げ)|キャッシュを?クリア",
    r"\b(?:(?:re)?start|reload|bounce)\w* (?:up )?(?:the |your )?(?:\w+ )?"
    r"(?:server|worker|container|app)s?\b",
    r"\bclear\w* (?:the |your )?(?:\w+ )?cache|\bcurl\w* \S*localhost",
)
# So are these, given any sign that the task is about files: a seat or a coupon is added too.
ADDING = Pattern(r"追加|作成|足[しすそ]|作[っりるろ]", _verbs("add create", after=_BEFORE_A_VERB))
# Said of code, these are edits.
EDITING = Pattern(
    _any("""変更 更新 適用 反映 対[応処] 解[消決] 改善 設定 整[理形] 統合 共通化 固定 変え 改め 入れ
        [付つ]け 当て まとめ 揃え 合わせ 潰[しす] 片[付づ]け つな[ぎぐ] 繋[ぎぐ] 縮め 移[しす]
        [にく](?:し|する)"""),
    _verbs("""change update increment modify adjust apply make set bump handle resolve address sort format
        tidy collapse combine consolidate unify move use need keep return cover define declare register
        connect hook load inject pass parse validate render chmod initialize initialise pin cache
        mock stub"""),
    r"\bswitch(?:ing)?(?: it| them)?(?= to an? )|\brip \w+ out",
)
# These take their meaning from their object, and without one they mean the task.
NEUTRAL = Pattern(
    EDITING.source,
    # To run
    r"再?(?:実[行施]|起動|生成)|テスト|試[しすみ]|回[しす]|流[しす]|走らせ|動か[しす]|立ち上げ|やり直",
    _verbs("run ran execute test generate seed try"),
    r"\b(?:kick\w* (?:\w+ )?off|(?:giv\w+ \w+ )?(?:(?:a|another) (?:spin|go|whirl|try|shot)|\w+ runs))\b",
    # To go on
    _any("""続[行けき] 継続 再開 開始 着手 作業 進[めみむん] 始め 仕上げ 取り[か掛組] や[っりるろ] 行[いう]
        に[入移][っりるら] (?<![てで])いきます"""),
    _verbs(
        "start begin proceed continue resume finish complete perform tackle work do going carry press knock"
    ),
    r"\b(?:go(?:ing)? (?:ahead|on|through|over)|get\w* (?:started|going|to|(?:right )?on))\b",
    r"\b(?:tak\w+ care|turn\w* my attention|next|on ?to|now for)\b",
)
# These only turn to the next part of a task.
MOVING_ON = Pattern(
    r"に(?:進み|[入移]り|着手|取り[か掛組])|^(?:次|続いて)は.*です",
    r"^(?:(?:mov\w+ )?on ?to|now for|tackl|do \w+\.|next up|up next)",
    r"^(?:start|begin|continu|proceed)\w* (?:with|on|to)",
)
PART_OF_THE_CODE = Pattern(
    r"⟦⟧|[a-z]\.[a-z]{2,4}(?![a-z])",
    # Of the source
    "コード|ソース|関数|メソッド|クラス|変数|定数|引数|型|属性|ループ|クエリ|ロジック|コメント|ガード",
    r"呼び出し|[箇か]所|行目|\bcall sites?\b",
    _nouns("""code codebase source function method class classes variable constant argument parameter type
        field default mutation string statement loop query queries regex logic comment import caller line"""),
    # Of the program
    "モジュール|コンポーネント|モデル|ビュー|コントローラ|ハンドラ|アプリ|フォーム|画面|ページ|フロント",
    _nouns("""module component model view controller handler helper parser loader serializer middleware
        endpoint route api ui app form page template frontend css style"""),
    # Of the repository
    "ファイル|差分|設定|依存|パッケージ|バージョン|ドキュメント|マイグレーション|シード|インポート",
    _nouns("""file lockfile dockerfile makefile diff fix change rename refactor config configuration
        dependency dependencies deps package version repo project doc documentation readme changelog
        migration"""),
    # Of its checks
    "テスト|リンタ|カバレッジ|ベンチ|警告|エラー|バグ|原因",
    _nouns("""test testing verification suite spec rspec pytest mypy clippy lint linter detector formatter
        fixture mock stub snapshot benchmark coverage warning error failure bug cause"""),
    # Of the developer's machine
    "ローカル|手元|開発|コマンド",
    _nouns("build binary codegen install local locally dev terminal"),
)
