"""One spelling for the words that matter, so that kana and typos need no patterns of their own."""

from __future__ import annotations

# Applied in order, to folded text.
_JAPANESE = (
    "期限:タイムリミット "
    "完璧:かんぺき,カンペキ,完ぺき,完壁,かんべき,パーフェクト,ぱーふぇくと 完全:かんぜん 満足:まんぞく "
    "納得:なっとく 理想:りそう "
    "最高:さいこう,サイコー 綺麗:きれい,キレイ 一番:いちばん 漏らさ:もらさ 最大:さいだい 最小:さいしょう "
    "最速:さいそく 最短:さいたん 最初:さいしょ 改善:かいぜん,カイゼン 修正:しゅうせい "
    "磨:みが 通る:とおる 通ら:とおら 通す:とおす 成功:せいこう 失敗:しっぱい 動く:うごく "
    "緑:みどり,グリーン,ぐりーん "
    "繰り返:くりかえ,繰返,くり返,繰りかえ やり直:やりなお,遣り直 直し:なおし 直せ:なおせ 直る:なおる "
    "直す:なおす 続け:つづけ,つずけ "
    "試し:ためし リトライ:りとらい 再試行:さいしこう ループ:るーぷ パス:ぱす テスト:てすと エラー:えらー "
    "ビルド:びるど "
    "何度:なんど 何回:なんかい,なんべん,何べん,何遍 まで:迄,マデ 限り:かぎり 諦め:あきらめ 消える:きえる "
    "頑張:がんば "
    "全て:すべて,総て,全部,ぜんぶ,ぜーんぶ 全パターン:ぜんぱたーん,ぜんパターン パターン:ぱたーん "
    "ケース:けーす 網羅:もうら,網ら "
    "列挙:れっきょ 満点:まんてん 文句:もんく 究極:きゅうきょく 改良:かいりょう 調整:ちょうせい "
    "解消:かいしょう 解決:かいけつ 合格:ごうかく "
    "再実行:さいじっこう 永遠:えいえん 無限:むげん 想定:そうてい 要求:ようきゅう 相反:そうはん "
    "禁止:きんし 性能:せいのう 最安:さいやす "
    "最低:さいてい 残らず:のこらず 片っ端:かたっぱし 調べ:しらべ "
    "組み合わせ:くみあわせ,組合せ,組み合せ,組合わせ 考え:かんがえ 可能性:かのうせい "
    "洗い出:あらいだ,洗いだ "
    "漏れなく:もれなく 矛盾:むじゅん,ムジュン,矛循,予盾,無盾 認め:みとめ 要件:ようけん,用件 条件:じょうけん "
    "制約:せいやく 満たし:みたし 満たせ:みたせ 両方:りょうほう 両立:りょうりつ 無理:むり,ムリ "
    "駄目:だめ,ダメ トレードオフ:とれーどおふ,トレード・オフ,トレードオプ "
    "妥協:だきょう 犠牲:ぎせい 品質:ひんしつ 予算:よさん 納期:のうき 速度:そくど 優先:ゆうせん "
    "コスト:こすと 上限:じょうげん "
    "1回:いっかい,1かい 2回:2かい 3回:3かい 5回:5かい 0回:0かい 2回まで:にかいまで 3回:さんかい "
    "4回:よんかい 5回:ごかい 10回:じゅっかい ください:下さい "
    "ほしい:欲しい でき:出来 矛盾:矛順,無順 速さ:はやさ "
    "らない:らへん かない:かへん ちない:ちへん きない:きへん ない:あらない ては駄目:たらあかん "
    "なくていい:んでええ,んでもええ しないで:せんといて ないで:んといて 言わず:言わんと 違って:違うて "
    "変えず:変えんと もう一回:もっかい "
    "何も:なんも,なにも 駄目:あかん,アカン 一番:いっちゃん"
)
_rewrites: list[tuple[str, str]] = []  # filled on first use

_SHORTHAND = {
    "till": "until", "til": "until", "'til": "until", "'till": "until", "untl": "until", "unil": "until",
    "w/o": "without", "u": "you", "ur": "your", "pls": "please", "plz": "please", "dont": "don't",
    "cant": "can't", "im": "i'm", "youre": "you're", "theyre": "they're", "kep": "keep", "perfet": "perfect",
    "perfec": "perfect", "pefect": "perfect", "possable": "possible", "possibe": "possible", "gren": "green",
    "pases": "passes", "passs": "passes", "tryng": "trying", "sucess": "success",
    "cannae": "can't", "chefs": "chef's", "reqs": "requirements", "idc": "i don't care",
    "thru": "through", "w/": "with",
    "trys": "tries", "tring": "trying", "rety": "retry", "evry": "every", "al": "all",
    "em": "them", "'em": "them",
    "gimme": "give me", "dinnae": "don't", "nowt": "nothing", "wont": "won't", "doesnt": "doesn't",
    "isnt": "isn't", "youve": "you've", "theres": "there's", "ya": "you", "yer": "your", "n": "and",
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


def respell(folded: str) -> str:
    if not folded.isascii():
        folded = folded.replace("‑", "-").replace("‐", "-")
        for variant, usual in _japanese_rewrites():
            folded = folded.replace(variant, usual)
    words = folded.split(" ")
    fixes = {word: fixed for word in set(words) if (fixed := _corrected(word)) != word}
    return " ".join([fixes.get(word, word) for word in words]) if fixes else folded


def _japanese_rewrites() -> list[tuple[str, str]]:
    if not _rewrites:
        entries = (entry.split(":") for entry in _JAPANESE.split())
        _rewrites[:] = [(variant, usual) for usual, variants in entries for variant in variants.split(",")]
    return _rewrites


def _corrected(token: str) -> str:
    word = token.rstrip(".,!?;:")
    return (_SHORTHAND.get(word) or (_meant(word) if len(word) > 4 else word)) + token[len(word) :]


def _meant(word: str) -> str:
    if word.endswith("ign") and not word.endswith(("sign", "lign", "eign", "aign", "benign")):
        word = f"{word[:-3]}ing"
    if (meant := _BY_LETTERS.get((word[0], frozenset(word)))) and abs(len(meant) - len(word)) <= 1:
        return meant
    meant = _BY_OUTLINE.get((word[:3], word[-1], len(word)), "")
    return meant if any(meant[:at] + meant[at + 1 :] == word for at in range(len(meant))) else word
