"""A claim's subject or object, without the differences that change nothing."""

import re
import unicodedata

from rapidfuzz.distance import Indel

from core.ledger.spelling import folded

Noun = tuple[str, ...]

# A charge or a marker's sign belongs to its word: CD4+ is not CD4-.
TOKEN = re.compile(r"[^\W\d_]+|\d+(?:\.\d+)?|[+<>≤≥%]|(?<=\w)[-−](?= |$)")
GREEK = re.compile("-?([α-ω])")
# "TNFalpha", "kappaB"
JOINED_GREEK = re.compile(r"(?:-|\b|(?<=[A-Z]))(alpha|beta|gamma|delta|kappa)(?![a-z])")
SHORT_FORM = re.compile(r" \(([A-Z][A-Za-z0-9-]{1,7})\)")
ARTICLE = re.compile(r"^(?:the|an?) +(?=\w)|\bthe ")
BRITISH = (
    (re.compile(r"(?<=\w)ae(?=\w\w)|oe(?=\w{3})"), "e"),
    (re.compile(r"(?<=\w{3})our(?=s?$|al$)"), "or"),
    (re.compile(r"(?<=\w{3})is(?=ations?$|ed$|ing$)"), "iz"),
    (re.compile(r"(?<=\w\w[bt])re(?=s?$)"), "er"),
)
# "Metformin treatment" is metformin, and "glucose levels" are glucose.
PADDING = frozenset({"level", "concentration", "treatment", "therapy", "administration", "use"})
SAME = {
    "heart attack": "myocardial infarction",
    "high blood pressure": "hypertension",
    "bmi": "body mass index",
    "type 2 diabetes mellitus": "type 2 diabetes",
    "type ii diabetes": "type 2 diabetes",
    "t 2 dm": "type 2 diabetes",
    "t 2 d": "type 2 diabetes",
    "blood sugar": "blood glucose",
    "fasting blood glucose": "fasting glucose",
    "fasting plasma glucose": "fasting glucose",
    "glycated hemoglobin": "hba 1 c",
    "hemoglobin a 1 c": "hba 1 c",
    "low density lipoprotein": "ldl",
    "high density lipoprotein": "hdl",
    "c reactive protein": "crp",
    "interleukin": "il",
    "acetylsalicylic acid": "aspirin",
    "acetaminophen": "paracetamol",
    "cigarette smoking": "smoking",
    "tobacco smoking": "smoking",
    "covid 19": "covid",
    "gut microbiome": "gut microbiota",
    "life span": "lifespan",
    "ageing": "aging",
    "mice": "mouse",
}
SAME_WORDS = re.compile(rf"\b(?:{'|'.join(sorted(SAME, key=len, reverse=True))})\b")
NOT_PLURAL = re.compile(r"(?:ss|us|is|diabetes|species|aids)$")
LINKING = frozenset({"in", "of", "and", "with", "for", "to", "on", "among"})
NEAR_SPELLING = 0.85
STEM = 5


def noun(phrase: str) -> Noun:
    text = SHORT_FORM.sub(_unless_abbreviation, " ".join(unicodedata.normalize("NFKC", phrase).split()))
    text = JOINED_GREEK.sub(r" \1 ", text).strip()
    text = re.sub(r"['’]s\b", "", ARTICLE.sub("", folded(text)))
    text = GREEK.sub(lambda letter: f" {unicodedata.name(letter[1]).split()[-1].lower()} ", text)
    words = [_plain(word) for word in TOKEN.findall(text)]
    if words.count("of") == 1:  # "risk of stroke" is "stroke risk"
        at = words.index("of")
        words = words[at + 1 :] + words[:at]
    if words[:2] == ["treatment", "with"]:
        words = words[2:]
    words = SAME_WORDS.sub(lambda found: SAME[found[0]], " ".join(words)).split()
    while len(words) > 1 and words[-1] in PADDING:
        words.pop()
    return tuple(words) or (phrase.strip(),)


def _unless_abbreviation(found: re.Match[str]) -> str:
    """ "Body mass index (BMI)" loses its brackets; "diabetes (US)" keeps them."""
    before = iter(found.string[: found.start()].casefold())
    return "" if all(letter in before for letter in found[1].casefold().replace("-", "")) else found[0]


def _plain(word: str) -> str:
    for british, american in BRITISH:
        word = british.sub(american, word)
    if len(word) > 3 and word.endswith("s") and not NOT_PLURAL.search(word):
        return word[:-3] + "y" if word.endswith("ies") else word[:-2] if word.endswith("sses") else word[:-1]
    return word.replace("−", "-")


def resembles(one: Noun, other: Noun) -> bool:
    """Close enough to ask a person: one is the other narrowed, reordered, abbreviated or misspelt."""
    mine, theirs = _marks(one), _marks(other)
    if not (mine <= theirs or theirs <= mine):
        return False  # IL-6 and IL-8, vitamins D and E
    if one == (_initials(other),) or other == (_initials(one),):
        return True
    short, long = sorted(([word for word in each if word not in LINKING] for each in (one, other)), key=len)
    return bool(short) and all(any(_near(word, each) for each in long) for word in short)


def stems(words: Noun) -> set[str]:
    """Two nouns that resemble each other nearly always share one of these."""
    telling = [word[:STEM] for word in words if word not in LINKING and len(word) > 1 and not word.isdigit()]
    return {*(telling or words)[:6], *([_initials(words)[:STEM]] if len(words) > 1 else [])}


def _marks(words: Noun) -> set[str]:
    return {word for word in words if len(word) == 1 or word[0].isdigit()}


def _initials(words: Noun) -> str:
    return "".join(word[0] for word in words if word not in LINKING)


def _near(one: str, other: str) -> bool:
    return one == other or (one[:STEM] == other[:STEM] and Indel.normalized_similarity(one, other) >= NEAR_SPELLING)
