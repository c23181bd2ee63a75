"""Cohorts and public collections that many papers draw on. Papers that share one are not independent."""

import re

from checks.markers.patterns import Pattern

# The usual name, then the other ways of writing it. Case matters: ARIC, SHARE and TEDS are also words.
_COHORTS = """
    UK Biobank|UKBB?|UK BioBank|UK biobank
    All of Us Research Program
    ALSPAC|Avon Longitudinal Study
    ABCD Study|Adolescent Brain (?:and )?Cognitive Development
    ADNI|Alzheimer.s Disease Neuroimaging Initiative
    ARIC|Atherosclerosis Risk in Communities
    BioBank Japan|Biobank Japan
    BRFSS|Behavioral Risk Factor Surveillance
    CHARLS|China Health and Retirement Longitudinal
    China Kadoorie Biobank
    CPRD|Clinical Practice Research Datalink
    Demographic and Health Surveys|Demographics? and Health Survey|DHS [Pp]rogram|dhsprogram
    eICU
    ELSA|English Longitudinal Study of Ageing
    FinnGen
    Framingham Heart Study|Framingham Offspring
    Generation R
    Generation Scotland
    Global Burden of Disease
    gnomAD
    GTEx
    Health and Retirement Study
    Health Professionals Follow-[Uu]p Study
    Human Connectome Project
    HUNT Study
    Lifelines
    Millennium Cohort Study
    Million Veteran Program
    MIMIC|Medical Information Mart
    MoBa|Norwegian Mother, Father and Child
    Multi-Ethnic Study of Atherosclerosis
    NHANES|National Health and Nutrition Examination Survey
    Nurses' Health Study|Nurses.? Health Study
    PPMI|Parkinson.s Progression Markers Initiative
    Rotterdam Study
    SEER|Surveillance, Epidemiology,? and End Results
    TCGA|Cancer Genome Atlas
    TOPMed
    TwinsUK
    Understanding Society
    Whitehall II
    Women's Health Initiative|Women.s Health Initiative
    1000 Genomes
"""
SPELLINGS = {line.strip().partition("|")[0]: line.strip() for line in _COHORTS.strip().splitlines()}
COHORT = Pattern(rf"\b(?=[A-Z1deg])(?:{'|'.join(SPELLINGS.values())})\b")
# The plain letters that each spelling begins with, to find its sentences by.
KEYWORDS = tuple(
    sorted(
        {
            " ".join(re.split(r".?\?|[^\w -]", spelling)[0].lower().split()[:2])
            for spellings in SPELLINGS.values()
            for spelling in spellings.split("|")
        }
    )
)


def cohorts_in(text: str) -> list[str]:
    return [
        next(name for name, spellings in SPELLINGS.items() if re.fullmatch(spellings, written))
        for written in dict.fromkeys(COHORT.findall(text))
    ]
