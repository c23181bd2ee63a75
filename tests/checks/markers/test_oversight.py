# ruff: noqa: E501
import pytest

from tests.support.statements import cases, kind, marker

ETHICS = """
approved | The study was approved by the Ethics Committee of Exampleton University (no. 21/123).
approved | All procedures were approved by the IACUC (protocol 9911).
approved | Ethical clearance was obtained from the national review board.
approved | Experiments were performed under UK Home Office project licence P99A11.
approved | Ethics approval >> Northern Regional Committee, 12/345.
approved | The Exampleton IRB reviewed the protocol and gave a favourable opinion.
approved | Animal work was authorised by the Regierungspräsidium Tübingen (permit 35/9185.81).
approved | The Committee on the Use of Humans as Experimental Subjects approved the study.
approved | The study was approved by the IRB, and informed consent was not required.
approved | The local ethics committee approved the study and waived the need for consent.
approved | Fieldwork was carried out under animal ethics permit AE-2019-11.
approved | Mice were handled according to protocols approved by Exampleton University.
approved | All participants gave written consent in accordance with the Exampleton Institutional Review Board (protocol 1199).
exempt | The IRB determined that the study was exempt from review.
exempt | Ethical approval was not required because the data are anonymous.
exempt | Ethics >> Under national law, studies of registers need no approval.
exempt | The requirement for ethical approval was waived by the hospital.
exempt | This work was a service evaluation and did not require review by a research ethics committee.
consent | All participants gave written informed consent.
guidelines | The study followed the Declaration of Helsinki.
not_applicable | Ethics approval and consent to participate >> Not applicable.
- | Introduction >> Gene editing raises ethical questions, and few therapies have been approved.
- | The drug was approved by the FDA in 2019.
- | Ethical approval will be sought before recruitment starts.
- | We recorded whether each trial reported approval by an ethics committee.
- | Author contributions >> All authors approved the final manuscript and agree with the ethical policy of the journal.
- | Ethnicity >> Participants reported their own.
- | Discussion >> It would not be ethical to withhold an approved treatment.
- | Author declarations >> I confirm all relevant ethical guidelines have been followed, and any necessary IRB and/or ethics committee approvals have been obtained.
"""
REGISTRATION = """
yes | The trial is registered at ClinicalTrials.gov (NCT04999111).
yes | Trial registration >> ISRCTN 99911122, 3 May 2020.
yes | The review protocol was registered with PROSPERO (CRD42020999111).
yes | We preregistered our hypotheses at https://osf.io/ab3de.
yes | The design and analysis plan were pre-registered on AsPredicted (#99911).
yes | The protocol was registered in the Open Science Framework before data collection (https://osf.io/ab3de).
yes | Introduction >> The objective of the Slow Walking (SLOW; NCT04999111) study is to evaluate the effect of walking on sleep.
yes | Trial registration >> Netherlands Trial Register NL9911.
yes | This experiment is registered in the AEA RCT Registry as AEARCTR-0009911.
yes | Study 1 was not preregistered. Study 2 was preregistered (https://osf.io/ab3de).
yes | This study was preregistered (https://osf.io/ab3de), but the exploratory analyses were not preregistered.
yes | The Stage 1 protocol of this Registered Report received in-principle acceptance and is at https://osf.io/ab3de.
- | This study was not preregistered.
- | The trial is registered at ClinicalTrials.gov (NCT00000000).
- | Trial registration >> NCTXXXXXXXX
- | Trial registration >> Not applicable.
- | Discussion >> An ongoing trial (NCT04999111) is testing this drug in people.
- | Introduction >> The drug failed in a phase 3 trial (NCT04999111).
- | Results >> This compound is being tested in patients with glioma (NCT04999111).
- | We searched ClinicalTrials.gov and the ISRCTN registry for registered trials.
- | Images were registered to the MNI template.
- | Patients registered with a general practice were eligible.
- | Introduction >> Preregistration is increasingly common in psychology.
- | The review will be registered with PROSPERO.
- | Image registration >> Volumes were aligned with 12000 iterations.
"""


@pytest.mark.parametrize(("text", "expected"), list(cases(ETHICS)))
def test_ethics(text, expected):
    assert kind("ethics", text) == expected


@pytest.mark.parametrize(("text", "expected"), list(cases(REGISTRATION)))
def test_only_this_studys_registration_counts(text, expected):
    assert kind("registration", text) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("This study was not preregistered.", "not registered"),
        ("The trial is registered as NCT00000000.", "placeholder"),
        ("An ongoing trial (NCT04999111) tests the drug.", "another study"),
    ],
)
def test_words_that_came_close_are_quoted_with_the_reason(text, reason):
    found = marker("registration", text)
    assert (found.quote.text, reason in found.note) == (text, True)


def test_late_registration_is_found_and_noted():
    found = marker("registration", "The trial was registered retrospectively (ChiCTR2000099911).")
    assert (found.identifiers, found.note) == (("ChiCTR2000099911",), "Registered retrospectively.")


def test_retrospective_data_are_no_late_registration():
    found = marker("registration", "The study is registered (NCT04999111), and we retrospectively reviewed the charts.")
    assert (found.status, found.note) == ("present", None)
