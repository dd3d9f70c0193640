"""One spelling for the words that matter, so that kana and typos need no patterns of their own."""

from __future__ import annotations

# The usual spelling, and then its variants. They are applied in this order.
_JAPANESE = (
    "期限:タイムリミット "  # before ムリ is found in it
    # quality
    "完璧:かんぺき,カンペキ,完ぺき,完壁,かんべき,パーフェクト,ぱーふぇくと 完全:かんぜん 満足:まんぞく "
    "納得:なっとく 理想:りそう 最高:さいこう,サイコー 綺麗:きれい,キレイ "
    "満点:まんてん 文句:もんく 究極:きゅうきょく "
    "改善:かいぜん,カイゼン 修正:しゅうせい 磨:みが 改良:かいりょう 調整:ちょうせい "
    # success and failure
    "通る:とおる 通ら:とおら 通す:とおす 成功:せいこう 失敗:しっぱい 動く:うごく 消える:きえる 合格:ごうかく "
    "緑:みどり,グリーン,ぐりーん パス:ぱす テスト:てすと エラー:えらー ビルド:びるど 駄目:だめ,ダメ "
    # repetition
    "繰り返:くりかえ,繰返,くり返,繰りかえ やり直:やりなお 直し:なおし 直せ:なおせ 直る:なおる 直す:なおす "
    "続け:つづけ,つずけ 試し:ためし リトライ:りとらい 再試行:さいしこう 再実行:さいじっこう ループ:るーぷ "
    "何度:なんど 何回:なんかい,なんべん,何べん,何遍 まで:迄,マデ 限り:かぎり 諦め:あきらめ 頑張:がんば "
    "最初:さいしょ 永遠:えいえん 無限:むげん もう一回:もっかい "
    # enumeration
    "全て:すべて,総て,全部,ぜんぶ,ぜーんぶ,何もかも 全パターン:ぜんぱたーん,ぜんパターン パターン:ぱたーん "
    "ケース:けーす 網羅:もうら,網ら 列挙:れっきょ 想定:そうてい "
    "残らず:のこらず 片っ端:かたっぱし 調べ:しらべ "
    "組み合わせ:くみあわせ,組合せ,組み合せ,組合わせ 考え:かんがえ 可能性:かのうせい "
    "洗い出:あらいだ,洗いだ 漏れなく:もれなく 漏らさ:もらさ "
    # conflict
    "矛盾:むじゅん,ムジュン,矛循,予盾,無盾 相反:そうはん 認め:みとめ "
    "禁止:きんし 解消:かいしょう 解決:かいけつ "
    "要求:ようきゅう 要件:ようけん,用件 条件:じょうけん 制約:せいやく 満たし:みたし 満たせ:みたせ "
    "両方:りょうほう 両立:りょうりつ 無理:むり,ムリ "
    # trade-offs
    "トレードオフ:とれーどおふ,トレード・オフ 妥協:だきょう 犠牲:ぎせい "
    "優先:ゆうせん 一番:いちばん,いっちゃん "
    "最大:さいだい 最小:さいしょう 最速:さいそく 最短:さいたん 最安:さいやす 最低:さいてい "
    "品質:ひんしつ 予算:よさん 納期:のうき 速度:そくど 速さ:はやさ 性能:せいのう コスト:こすと "
    # bounds
    "上限:じょうげん 1回:いっかい,1かい 2回:2かい 3回:3かい,さんかい 4回:よんかい "
    "5回:5かい,ごかい 0回:0かい 10回:じゅっかい 2回まで:にかいまで "
    # grammar, and the Kansai dialect
    "ください:下さい ほしい:欲しい でき:出来 何も:なんも,なにも "
    "らない:らへん かない:かへん ちない:ちへん きない:きへん ない:あらない "
    "ては駄目:たらあかん 駄目:あかん,アカン "
    "なくていい:んでええ,んでもええ しないで:せんといて ないで:んといて "
    "言わず:言わんと 違って:違うて 変えず:変えんと"
)
_rewrites: list[tuple[str, str]] = []  # filled on first use

_SHORTHAND = {
    "till": "until", "til": "until", "'til": "until", "'till": "until", "thru": "through", "n": "and",
    "w/": "with", "w/o": "without", "u": "you", "ya": "you", "ur": "your", "em": "them", "'em": "them",
    "pls": "please", "plz": "please", "reqs": "requirements", "idc": "i don't care", "gimme": "give me",
    "dinnae": "don't", "cannae": "can't", "nowt": "nothing",
    # a lost apostrophe
    "dont": "don't", "cant": "can't", "wont": "won't", "doesnt": "doesn't", "isnt": "isn't", "im": "i'm",
    "chefs": "chef's", "youre": "you're", "theyre": "they're", "youve": "you've", "theres": "there's",
    # slips in words too short for the rules below
    "untl": "until", "unil": "until", "kep": "keep", "perfet": "perfect", "perfec": "perfect",
    "pefect": "perfect", "possable": "possible", "gren": "green", "pases": "passes", "passs": "passes",
    "tryng": "trying", "tring": "trying", "trys": "tries", "rety": "retry", "sucess": "success",
    "evry": "every", "al": "all",
}  # fmt: skip
# A word with its letters swapped, doubled or undoubled has the same first letter and the same set of letters.
_BY_LETTERS = {
    (word[0], frozenset(word)): word
    for word in (
        "every", "permutation", "permutations", "scenario", "scenarios", "succeeds", "imaginable",
        "until", "perfect", "flawless", "satisfied", "improve", "improving", "polishing", "retry", "retrying",
        "repeat", "possible", "impossible", "combination", "combinations", "enumerate", "conceivable",
        "contradict", "contradictory", "contradiction", "conflicting", "requirements", "satisfy", "maximize",
        "minimize", "compromise", "tradeoffs", "without", "everything", "quality", "attempts",
        "constraints",
    )
}  # fmt: skip
# A long word is still itself with a letter dropped from its middle.
_BY_OUTLINE = {(word[:3], word[-1], len(word) - 1): word for word in _BY_LETTERS.values() if len(word) > 7}

MAX_KNOWN_TOKENS = 50_000


class _Corrections(dict[str, str]):
    """Each token as it was meant. Prompts use the same words over and over, so each is worked out once."""

    def __missing__(self, token: str) -> str:
        if len(self) >= MAX_KNOWN_TOKENS:
            self.clear()
        word = token.rstrip(".,!?;:")
        meant = self[token] = (_SHORTHAND.get(word) or _meant(word)) + token[len(word) :]
        return meant


_corrections = _Corrections()


def respell(folded: str) -> str:
    if not folded.isascii():
        folded = folded.replace("‑", "-").replace("‐", "-")
        letters = set(folded)
        for variant, usual in _japanese_rewrites():
            if variant[0] in letters:
                folded = folded.replace(variant, usual)
    return "\n".join(
        [" ".join(map(_corrections.__getitem__, line.split(" "))) for line in folded.split("\n")]
    )


def _japanese_rewrites() -> list[tuple[str, str]]:
    if not _rewrites:
        entries = (entry.split(":") for entry in _JAPANESE.split())
        _rewrites[:] = [(variant, usual) for usual, variants in entries for variant in variants.split(",")]
    return _rewrites


def _meant(word: str) -> str:
    if len(word) < 5:
        return word
    if word.endswith("ign") and not word.endswith(("sign", "lign", "eign", "aign", "benign")):
        word = f"{word[:-3]}ing"
    if (meant := _BY_LETTERS.get((word[0], frozenset(word)))) and abs(len(meant) - len(word)) <= 1:
        return meant
    meant = _BY_OUTLINE.get((word[:3], word[-1], len(word)), "")
    return meant if any(meant[:at] + meant[at + 1 :] == word for at in range(len(meant))) else word
