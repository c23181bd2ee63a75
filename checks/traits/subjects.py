"""Whom or what a study worked on: people, vertebrates, or data that are already public."""

from checks.markers.cohorts import KEYWORDS as COHORT_KEYWORDS
from checks.markers.cohorts import cohorts_in
from checks.markers.passages import Paper, Passage
from checks.markers.patterns import BE, either, gap, is_background, phrases, words
from checks.traits.evidence import own_sentence

PEOPLE = (
    "participants", "patients", "subjects", "volunteers", "respondents", "children", "infants", "women", "students",
    "donors", "adults", "interviewees", "undergraduates", "nurses", "physicians", "teachers", "parents",
)  # fmt: skip
_PERSON = either(*PEOPLE, "individuals", "men", "adolescents", "people")
RECRUITED = phrases(
    rf"{_PERSON} {gap(50)}{BE} {words(1)}(?:recruited|enrolled|interviewed|surveyed|randomi[sz]ed|randomly a"
    r"|debriefed)",
    rf"we {words(1)}(?:recruited|enrolled|interviewed|surveyed|randomi[sz]ed|randomly assigned|tested) "
    rf"{gap(50)}{_PERSON}",
    rf"{_PERSON} {gap(30)}(?:gave|provided|signed) {words(3)}consent",
    rf"{BE} (?:obtained|extracted|collected) from {gap(40)}post-?mortem {gap(50)}(?:individuals|donors|patients)",
    rf"informed consent {gap(30)}(?:obtained|waived)",
    rf"{either(*PEOPLE)} (?:(?!who |that ).){{0,40}}?(?:took part|participated)"
    r"(?: (?:in (?:this|the|our)|for|after)\b|\W*$)",
    rf"\d+ {words(3)}{_PERSON} {gap(40)}(?:took part|participated|completed (?:an?|the) )",
    rf"(?:interviews|focus groups) {BE} {words(1)}(?:conducted|held|carried out|recorded)",
    rf"we {words(1)}(?:conducted|held) {words(3)}(?:interviews|focus groups)",
    rf"(?:samples?|specimens?|biopsies|blood|sera|serum|swabs|tissues?) {gap(40)}(?:collected|obtained|drawn|taken) "
    r"from "
    rf"{words(4)}(?:patients|participants|donors|volunteers)",
    rf"(?:medical|health|hospital|patient|clinical) (?:records|charts) {gap(50)}(?:reviewed|extracted|retrieved)",
    rf"(?:reviewed|extracted|retrieved|collected) {gap(40)}(?:medical|health|hospital|patient) (?:records|charts)",
)
STUDIED = phrases(
    rf"{_PERSON} {gap(40)}{BE} {words(1)}(?:asked|invited|instructed|included|excluded|eligible|screened|admitted"
    r"|followed|"
    r"paid|compensated|assigned|allocated|tested|examined|scanned)",
    rf"{_PERSON} (?:completed|underwent|rated|viewed|answered|responded|performed|received)",
    rf"we {words(1)}(?:included|studied|followed|identified|examined) {words(4)}{_PERSON}",
    r"retrospective(?:ly)? (?:\w+ )?(?:cohort|review|analy|study)",
)
BY_OTHERS = phrases(r"original (?:\w+ )?(?:study|samples|cohort|trial|authors)", r"previously (?:recruited|collected)")
IMAGINED = phrases(
    r"simulat", r"hypothetical", r"assum", r"(?:the|our) model\b", r"virtual", r"compartment", r"scenario"
)

ANIMALS = (
    "mice", "mouse", "rats", "rabbits", "pigs", "piglets", "hamsters", "ferrets", "dogs", "cats", "sheep", "goats",
    "cows", "cattle", "calves", "horses", "monkeys", "macaques", "marmosets", "fish", "frogs", "xenopus", "tadpoles",
    "birds", "chickens", "chicks", "lizards", "bats", "pups", "voles", "seals", "tits", "finches",
    "sparrows", "pigeons", "quail",
    "gerbils", "salmon", "trout", "turtles", "snakes", "toads", "deer", "lambs", "hens", "broilers", "primates",
)  # fmt: skip
_ANIMAL = rf"(?<!anti-)(?:zebra)?{either(*ANIMALS)}\b"
_HANDLED = (
    r"(?:housed|an(?:a)?estheti[sz]ed|euthani[sz]ed|sacrificed|killed|culled|perfused|bred|captured|trapped|caught|"
    r"gavaged|injected|immuni[sz]ed|implanted|weaned|reared|fed|infected|challenged|inoculated|treated|purchased"
    r"|maintained|"
    r"kept|tagged|weighed|assigned|divided|randomi[sz]ed)"
)
HANDLED = phrases(
    rf"{_ANIMAL}(?! (?:\S+ ){{0,3}}(?:cells?|anti|igg|serum|fibroblasts|monoclonal|polyclonal)) {gap(50)}"
    rf"(?:were|was|will be) {words(1)}{_HANDLED}",
    rf"we {words(1)}{_HANDLED} {words(5)}{_ANIMAL}(?! (?:\S+ ){{0,2}}cells)",
    rf"(?:we used {words(3)}(?:fe)?male {words(3)}{_ANIMAL}|(?:fe)?male {words(3)}{_ANIMAL} {gap(40)}were used)",
)
_GROUP = r"(?:groups?|arms?|conditions?|treatments?|interventions?|placebo|receive)"
PEOPLE_ASSIGNED = phrases(
    rf"{_PERSON} {gap(90)}(?:randomi[sz]ed|randomly (?:assigned|allocated|divided))",
    rf"(?:they|each (?:participant|patient|subject|volunteer|child)) {BE} {words(1)}"
    rf"(?:randomi[sz]ed|randomly (?:assigned|allocated)) {gap(60)}{_GROUP}",
    rf"we {words(1)}(?:randomi[sz]ed|randomly (?:assigned|allocated)) {gap(40)}{_PERSON}",
    rf"{_PERSON} {gap(30)}{BE} {words(1)}(?:assigned|allocated) {gap(60)}"
    r"(?:treatment|intervention|placebo|receive|condition)",
)
ANIMALS_ASSIGNED = phrases(
    rf"(?:{_ANIMAL}|animals) {gap(60)}(?:randomi[sz]ed|randomly (?:assigned|allocated|divided))",
    rf"(?:{_ANIMAL}|animals) {gap(40)}(?:assigned|allocated|divided) {gap(40)}{_GROUP}",
    rf"(?:{_ANIMAL}|animals) {gap(40)}(?:treated|injected|gavaged|received|given|administered|dosed|fed) {gap(120)}"
    r"(?:vehicle|saline|placebo|sham|control|untreated|either)",
)
NOT_A_TREATMENT = phrases(r"mendelian", r"train(?:ing)?\b.{0,40}(?:test|validation)", r"cells\b", r"order\b")
PUBLIC_DATA = phrases(
    rf"(?:publicly|openly|freely|publically)[ -](?:available|accessible),? {words(3)}(?:data|summary)",
    rf"data(?:sets?|bases?)? {gap(50)}(?:is|are|were) {words(1)}(?:publicly|publically) (?:available|accessible) from",
    r"public(?:[ -]use)? (?:data(?:sets?|bases?)?\b(?! repos)|domain)",
    r"(?:secondary|re-?) ?analysis of",
    r"(?:published|aggregated?) (?:\S+ )?data",
)
ANOTHERS_STUDY = phrases(rf"(?:us(?:e|ed|ing)|re-?analy[sz]\w+) {words(2)}data from an? (?:previously )?published")
OWN_SOURCE = phrases(r"we\b", r"our\b", r"this study", r"data", r"participants", r"cohort")


def people(paper: Paper) -> tuple[Passage | None, bool]:
    """A sentence that shows that people were studied, and whether the authors met or sampled them at first hand."""
    studied = []
    for sentence in paper.mentioning(
        *PEOPLE, "consent", " records", " charts", "retrospective", "recruited", "interviews", "focus gr", "mortem"
    ):
        recruited = RECRUITED.search(sentence.lower)
        if (recruited or STUDIED.search(sentence.lower)) and _is_real(paper, sentence):
            if recruited and not BY_OTHERS.search(sentence.lower):
                return sentence, True
            studied += [sentence] * (2 if recruited else 1)  # other wording needs a second sentence to bear it out
    return studied[0] if len(studied) >= 2 else None, False


def vertebrates(paper: Paper) -> Passage | None:
    return own_sentence(paper, ["zebrafish", *(f" {animal}" for animal in ANIMALS), "mice"], HANDLED)


def assigned(paper: Paper, *, animals: bool) -> Passage | None:
    """A sentence that shows that the subjects were assigned to treatments."""
    pattern = ANIMALS_ASSIGNED if animals else PEOPLE_ASSIGNED
    keywords = (
        "random",
        "assigned",
        "allocated",
        "divided",
        *(("vehicle", "saline", "sham", "treated") if animals else ()),
    )
    for sentence in paper.mentioning(*keywords):
        if pattern.search(sentence.lower) and _is_real(paper, sentence) and not NOT_A_TREATMENT.search(sentence.lower):
            return sentence
    return None


def public_data(paper: Paper, *, recruited: bool) -> Passage | None:
    """`recruited`: the paper tells of recruiting, so only an outright word of reuse shows that others did it."""
    reused = own_sentence(paper, ("published",), ANOTHERS_STUDY)
    if reused or recruited:
        return reused
    return own_sentence(paper, ("public", "published", "secondary", "aggregate"), PUBLIC_DATA)


def cohorts(paper: Paper) -> dict[str, Passage]:
    """The named cohorts that the study draws on, as opposed to those that it only discusses."""
    found: dict[str, Passage] = {}
    for sentence in paper.mentioning(*COHORT_KEYWORDS):
        names = cohorts_in(sentence.text)
        if names and OWN_SOURCE.search(sentence.lower) and not is_background(paper, sentence):
            for name in names:
                found.setdefault(name, sentence)
    return found


def _is_real(paper: Paper, sentence: Passage) -> bool:
    return not IMAGINED.search(sentence.lower) and not is_background(paper, sentence)
