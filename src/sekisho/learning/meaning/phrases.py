"""The turns of phrase that say on which side of a request a word stands.

Each group is named after the method of `gist._Reading` that acts on it. The first to match wins.
"""

from gates.pattern import Pattern

OPENER = Pattern(
    r"(?i)(?:(?:no+|nope|nah|wrong|actually|again|wait|hey|ugh|hmm+|stop|not (?:that|like that|quite)"
    r"|(?:(?:as|like) )?i(?:['’]ve)? (?:already |just )?(?:told you|said)(?: before| already)?"
    r"|for the (?:last|second|third|\w+th) time"
    r"|that['’]?s (?:wrong|not (?:it|right|what i (?:meant|asked(?: for)?|said|wanted))))"
    r"(?:[,.!:;…]+ | [-–—]+ |[–—])"
    r"|(?:何[度回]も|前にも|さっきも|先ほども)言[っいう][ぁ-ん]{0,5}?(?:けど|が|よね|でしょ)[、。,!！?？\s]*"
    r"|(?:いや(?:いや)?|いえ|(?:(?:違|ちが)(?:う(?:よ|って)?|います)){1,3}|だから"
    r"|そう(?:じゃ|では)(?:ない(?:よ|です)?|なく)"
    r"|ちょっと待って)[、。,!！…\s]+|そう(?:じゃ|では)なくて[、,\s]*)+"
)

# These govern the words that follow them.
_ENGLISH = (
    r"(?P<skip>(?:from now on|going forward|in the future|(?:how many|every|each|next|this|last) times?"
    r"|i (?:already |just )?(?:told|asked)|unless i (?:ask|say|tell)|any(?= (?!type)[a-z])|(?<!the )right"
    r"|(?:all|start|over and) over))",
    r"(?P<want>(?:don't|do not|never) (?:forget|skip)|forgot|forgetting|stop skipping"
    r"|(?:why )?(?:didn't|don't|aren't|haven't) you|you (?:didn't|did not|haven't|never))",
    r"(?P<ban_subject>(?:should|must|may|can)(?:n't| not| never)"
    r"|(?:is|are) (?:not allowed|forbidden|banned|too))",
    r"(?P<ban>dont|not|never|no|[a-z]{2,6}n't|cannot|stop|quit|avoid|skip|omit|drop|remove|enough|fewer|less"
    r"|instead of|rather than|over|why (?:did|do|are|would|have) you|you keep|get rid of|leave out"
    r"|too(?: many| much|(?= long| verbose)))",
    r"(?P<replace>replace|swap|switch from)",
    r"(?P<link>with|for|to)",
    r"(?P<alone>alone|as it is|as is|untouched)",
    r"(?P<without>without|unless|until)",
    r"(?P<after>after)",
    r"(?P<occasion>before|when|whenever|while|prior to)",
    r"(?P<reason>because|since|otherwise|so that|(?<=[,.;] )(?:it|that|they)(?:'s|'re| is| are| \w+s))",
    r"(?P<but>but)",
)

_BEFORE = r"(?<![名事以])前[には]"
_AFTER = r"(?<![今以最])後[にはで]"

# These govern the words before them, but for `why` and `unasked`.
_JAPANESE = (
    r"(?P<skipped>絶対(?!パス)|(?:何[度回]も|前にも|さっきも)言[っいわ][ぁ-ん]{0,6}|(?:じゃ|では)ないですか"
    r"|ないと(?:だめ|ダメ|いけない)|なければ[ぁ-ん]{0,5})",
    r"(?P<why>なんで|なぜ|何で|どうして)",
    r"(?P<unasked>勝手に|無断で|黙って|断りな[くし]に?)",
    r"(?P<untouched>そのまま)",
    r"(?P<wanted>忘れ(?:ないで|ずに?|て)|(?:ない|なかった)(?:の|んですか|んだ)(?=[?。]|$))",
    r"(?P<contrast>(?:じゃ|では)なく|の?代わりに|のかわりに|より)",
    r"(?P<lacking>(?:せ|(?<=[らかわさ]))ずに?|な[しく][にで]|無しで)",
    r"(?P<banned>になってい?(?:る|ます)|ない|ません|やめ|止めて|禁止|不要|厳禁|だめ|ダメ|駄目|なくて|避け"
    r"|控え|すぎ|過ぎ|(?<=[るうすく])な(?![ぁ-ん])|なし)",
    rf"(?P<afterwards>{_AFTER})",
    rf"(?P<on_occasion>{_BEFORE}|[たるの](?:とき|時)|たら|てから)",
    r"(?P<for_reason>(?<=[いるだたす])(?:から|ので)|なので)",
    r"(?P<topic>(?<=[^ぁ-ん])[にで]?は)",
)

# Hiragana is mostly grammar, so the few words that need it are listed. A run of kanji ends at a phrase.
_WORD = (
    r"pull requests?|hard[- ]cod\w+|(?:full|half)[- ]width|check with",
    r"(?:(?<= )--?)?[a-z0-9_](?:[a-z0-9_'/.+#\-]{0,60}[a-z0-9_+#])?",
    r"書き換|握りつぶ|握り潰|埋め込|決め打|[べベ][たタ]書|[たタ][めメ]口|です・?ます(?=調|で|体)|である調",
    r"関係の?ない|まとめ|いじ",
    rf"(?:(?!禁止|不要|厳禁|勝手に|無断で|忘れ|過ぎ|{_BEFORE}|{_AFTER})[一-鿿々]){{1,12}}",
    r"[ァ-ヺー]{2,24}|[^\W\x00-\x7fぁ-ヿ一-鿿]{1,40}",
)

TOKEN = Pattern(
    r"(?P<end>[。、!?;\n]|[,.:](?= |$)| [-–—] )",
    rf"(?=[a-z])(?:{'|'.join(_ENGLISH)})(?![a-z0-9_\-])",
    rf"(?=[^\x00-\x7f])(?:{'|'.join(_JAPANESE)})",
    rf"(?! )(?P<word>{'|'.join(_WORD)})",
)
