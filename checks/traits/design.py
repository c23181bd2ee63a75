"""How a study was made: as a trial, a review, a proof, at the bench or on a computer."""

from checks.markers.passages import Paper, Passage
from checks.markers.patterns import BE, gap, phrases, words
from checks.traits.evidence import first, own_sentence, own_sentences, summary, title

_ONE_TRIAL = rf"(?:(?:randomi[sz]ed|phase (?:[1-3]|i{{1,3}})[ab]?)\b{gap(70)}(?:trial|study)|clinical trial|rct)\b"
TRIAL_TITLE = phrases(_ONE_TRIAL)
TRIAL_SUMMARY = phrases(
    r"(?:this|we (?:conducted|did|performed|report|undertook)|design:?|methods?:?|(?:study|trial) (?:was|is)) "
    rf"{gap(70)}"
    rf"(?<!non-)(?<!mendelian ){_ONE_TRIAL}"
)
ABOUT_A_TRIAL = phrases(r"(?:secondary|post[ -]hoc|re-?) ?analys", r"data from", r"emulat", r"mendelian", r"simulat")
REANALYSIS = phrases(r"(?:secondary|post[ -]hoc|re-?) ?analysis", rf"data from {gap(60)}trials?\b")
PROTOCOL_TITLE = phrases(
    r"(?:study|trial|review|research) protocol",
    rf"protocol (?:for|of) (?:an?|the) {gap(90)}(?:study|trial|review|analysis|evaluation)",
    r"(?:rationale and (?:study )?design|design and (?:rationale|methods) (?:of|for))",
    r"statistical analysis plan",
)
SYSTEMATIC_TITLE = phrases(r"(?:systematic|umbrella) (?:\w+ )?review\b", r"meta-? ?analysis")
SEARCHED = phrases(
    rf"search\w* {gap(90)}(?:pubmed|medline|embase|scopus|web of science|cochrane|psycinfo)",
    rf"(?:pubmed|medline|embase|scopus|web of science|psycinfo){gap(150)}searched",
)
SYSTEMATIC_SUMMARY = phrases(rf"(?:this|we \w+) {words(2)}(?:systematic(?:ally)? review|meta-? ?analysis)")
POOLS_COHORTS = phrases(r"genome-wide", r"gwas", r"transcriptom", r"epigenome", r"microbiome", r"mendelian")
REVIEW = phrases(
    r"this (?:\w+[ -])?(?:review|perspective|commentary|essay|viewpoint|editorial|opinion|tutorial|primer)\b",
    r"(?:here|article|paper),? we (?:\w+ly )?review",
    r"(?:an?|narrative|literature|scoping) review\W*$",
)
CASE_REPORT = phrases(r"case report\b(?! form)", rf"we (?:report|present|describe) {words(3)}case of")
BENCH_WORK = (
    "incubated", "centrifug", "buffer", "cultured", "transfect", "western blot", " pcr", "stained", "microscop",
    "purified", "were grown", "spectromet", "sequenced", "were washed", "were dissolved", "µl", "μl", "were prepared",
    "fabricated",
)  # fmt: skip
LEAST_BENCH_SIGNS = 4
NARRATES = phrases(r"(?:was|were|we)\b")
HAS_DATA = phrases(
    rf"(?:data|datasets?|measurements|samples|specimens|observations|images|records|sequences) {gap(50)}{BE} {words(1)}"
    r"(?:collected|obtained|downloaded|recorded|extracted|acquired|retrieved|analy[sz]ed|taken|gathered|measured)",
    rf"we {words(1)}(?:collect|obtain|download|record|extract|analy[sz]|us|gather|retriev|compil|scrap)\w* {gap(50)}"
    r"(?:data|measurements|samples|observations|records|articles)",
    r"(?:we|was|were) (?:\w+ly )?measured",
    r"we (?:perform|made|make|took)\w* (?:\w+ ){0,3}measurements",
    rf"we {words(1)}(?:appl[iy]|fit|calibrat)\w* {gap(60)}to {gap(50)}data",
    r"our (?:\w+ )?(?:data(?:sets?)?|measurements|sample)\b",
    r"experiments? (?:was|were) (?:performed|conducted|carried)",
    rf"(?:evaluat|train|test)\w* {gap(40)}on {gap(50)}(?:datasets?|benchmarks?|corpus)",
)
MADE_UP_DATA = phrases(r"simulat", r"synthetic", r"numerical")
_CODE = r"(?:scripts?|code|software|programs?|pipelines?|macros?|routines?)\b"
OWN_CODE = phrases(
    rf"(?:custom|custom-\w+|in-house|bespoke|home-?made|our(?: own)?) {words(2)}{_CODE}(?<!our program)"
    r"(?<!our programs)",
    rf"we {words(1)}(?:wrote|developed|implemented|present|introduce|built|created) {words(4)}"
    r"(?:scripts?|software|package|toolbox|web[ -]?app\w*)\b",
    rf"(?:models?|algorithms?|simulations?|networks?) {gap(30)}{BE} {words(1)}(?:implemented|coded|programmed|written) "
    r"(?:in|using|with) (?:the )?(?:python|matlab|c\b|java|julia|fortran|pytorch|tensorflow|keras|netlogo)",
)
SIMULATED = phrases(
    rf"we {words(1)}(?:simulated?|trained|fine-tuned?)\b(?! (?:\w+ )?(?:participants|mice|rats|staff|animals|them))",
    rf"we {words(1)}(?:ran|run|perform\w*|conduct\w*|use\w*|carr\w+ out) {words(3)}simulations?",
    rf"simulations? {gap(30)}{BE} {words(1)}(?:run|performed|conducted|carried|repeated)",
    r"(?:our|numerical) simulations",
    r"simulation results",
    rf"(?:models?|networks?|classifiers?) {BE} {words(1)}(?:trained|simulated|calibrated)",
    rf"we {words(1)}(?:developed|built|constructed|used|adapted) {gap(50)}"
    r"(?:transmission|agent-based|compartmental|simulation) model",
)
PROVES = phrases(r"(?:theorem|lemma|proposition|corollary) \d", r"^proof\b", r"we prove")
DERIVES = phrases(
    r"eq(?:uation)?s?\.? ?\(?\d",
    r"we (?:\w+ )?(?:derive|solve|prove)",
    r"(?:following|differential|system of|governing) equations",
    r"(?:analytical(?:ly)?|closed-form|jacobian|eigenvalues?|hamiltonian)\b",
)
LEAST_DERIVATIONS = 4


def protocol(paper: Paper) -> Passage | None:
    return first(title(paper), PROTOCOL_TITLE)


def reanalysis(paper: Paper) -> Passage | None:
    return first(title(paper), ABOUT_A_TRIAL) or first(summary(paper), REANALYSIS)


def trial(paper: Paper) -> Passage | None:
    if first(title(paper), ABOUT_A_TRIAL):
        return None
    claims = (sentence for sentence in summary(paper) if not ABOUT_A_TRIAL.search(sentence.lower))
    return first(title(paper), TRIAL_TITLE) or first(claims, TRIAL_SUMMARY)


def systematic_review(paper: Paper) -> Passage | None:
    """A meta-analysis of cohorts that the authors hold is not one: it takes a search of the literature."""
    claim = first(title(paper), SYSTEMATIC_TITLE) or first(summary(paper), SYSTEMATIC_SUMMARY)
    if claim is None or "systematic" in claim.lower:
        return claim
    searched = first(paper.mentioning("search"), SEARCHED)
    return claim if searched or not POOLS_COHORTS.search(claim.lower) else None


def review(paper: Paper) -> Passage | None:
    return first([*title(paper), *summary(paper)], REVIEW)


def case_report(paper: Paper) -> Passage | None:
    return first([*title(paper), *summary(paper)], CASE_REPORT)


def bench_work(paper: Paper) -> Passage | None:
    signs = [sign for sign in BENCH_WORK if sign in paper.lower]
    return own_sentence(paper, signs[:3], NARRATES) if len(signs) >= LEAST_BENCH_SIGNS else None


def data(paper: Paper) -> Passage | None:
    keywords = ("data", "measure", "samples", "observations", "experiment", "benchmark", "sequences")
    return next((s for s in own_sentences(paper, keywords, HAS_DATA, 8) if not MADE_UP_DATA.search(s.lower)), None)


def own_code(paper: Paper) -> Passage | None:
    keywords = ("custom", "in-house", "bespoke", "script", " code", "software", "package", "implemented", "app")
    if written := own_sentence(paper, keywords, OWN_CODE):
        return written
    # One mention may be a power calculation or a simulated meal; a paper that rests on simulation says so again.
    simulated = own_sentences(
        paper, ("simulat", "trained", "fine-tune", "agent-based", "transmission model"), SIMULATED, 2
    )
    return simulated[0] if len(simulated) == 2 else None


def proof(paper: Paper) -> Passage | None:
    steps = [
        s for s in paper.mentioning("theorem", "lemma", "proposition", "proof", "we prove") if PROVES.search(s.lower)
    ]
    return steps[0] if len(steps) >= 2 else None


def derivation(paper: Paper) -> Passage | None:
    keywords = ("eq.", "eqs.", "equation", "deriv", "solve", "analytical", "closed-form", "jacobian", "hamiltonian")
    steps = [sentence for sentence in paper.mentioning(*keywords) if DERIVES.search(sentence.lower)]
    return steps[0] if len(steps) >= LEAST_DERIVATIONS else None
