"""Compares a run's causes with the planted faults."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from planted_decoder import NAME, Fault, PlantedDecoder
from program import BLAMES, Json, decoding_of
from tables import share, table

OWN_BUG = "libopcodes' own"


@dataclass
class Outcome:
    fault: Fault
    met: int = 0  # judged inputs that trigger it
    blamed: list[str] = field(default_factory=list)
    causes: Counter[str] = field(default_factory=Counter)
    # Why the other inputs that trigger it do not count.
    others: Counter[str] = field(default_factory=Counter)


@dataclass
class Score:
    outcomes: list[Outcome]
    causes: dict[str, Json]
    contents: dict[str, Counter[str]]  # each blaming cause's findings, by fault

    def found(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.blamed]

    def fault_causes(self) -> set[str]:
        return {cause for outcome in self.outcomes for cause in outcome.causes}

    def pure_causes(self) -> set[str]:
        return {cause for cause in self.fault_causes() if len(self.contents[cause]) == 1}


def _blamed_without_faults(decoder: PlantedDecoder, arch: str, inputs: list[str],
                           options: list[str]) -> set[str]:
    records = decoder.teasel.check(arch, inputs, *decoder.options("none"), *options)
    return {text for text, record in zip(inputs, records)
            if decoding_of(record, NAME)["verdict"] in BLAMES}


def score_run(decoder: PlantedDecoder, folder: Path) -> Score:
    teasel = decoder.teasel
    summary = teasel.summary(folder)
    arch = summary["arch"]
    outcomes = {fault.name: Outcome(fault) for fault in decoder.faults if fault.arch == arch}
    for name in decoder.triggered(arch, teasel("export", folder, "--format", "inputs").split()):
        if name:
            outcomes[name].met += 1

    findings = {record["hex"]: (decoding["verdict"], decoding["cause"])
                for record in teasel.records(folder, "findings")
                for decoding in [decoding_of(record, NAME)]}
    fault_of = dict(zip(findings, decoder.triggered(arch, findings)))
    suspects = [text for text, name in fault_of.items() if name and findings[text][0] in BLAMES]
    roster = ",".join(entry["name"] for entry in summary["decoders"])
    wrong_anyway = _blamed_without_faults(decoder, arch, suspects, ["--decoders", roster])

    contents: dict[str, Counter[str]] = defaultdict(Counter)
    for text, (verdict, cause) in findings.items():
        name = fault_of[text]
        if name and (verdict not in BLAMES or text in wrong_anyway):
            outcomes[name].others["wrong anyway" if text in wrong_anyway else verdict] += 1
        elif verdict in BLAMES:
            contents[cause][name or OWN_BUG] += 1
            if name:
                outcomes[name].blamed.append(text)
                outcomes[name].causes[cause] += 1
    for outcome in outcomes.values():
        outcome.others += Counter(correct=outcome.met - len(outcome.blamed)
                                  - outcome.others.total())
    causes = {cause["id"]: cause for cause in teasel.records(folder, "causes")}
    return Score(list(outcomes.values()), causes, contents)


def false_causes(decoder: PlantedDecoder, arch: str, score: Score) -> list[Json]:
    """Of a respelt decoder: those whose witness is not blamed in libopcodes' own spelling."""
    causes = [score.causes[cause] for cause in score.contents]
    records = decoder.teasel.check(arch, [cause["witness"] for cause in causes], *decoder.options())
    return [cause for cause, record in zip(causes, records)
            if decoding_of(record, NAME)["verdict"] not in BLAMES]


def _figures(name: str, scores: list[Score]) -> list[object]:
    outcomes = [outcome for score in scores for outcome in score.outcomes]
    found = [outcome for score in scores for outcome in score.found()]
    causes = sum(len(outcome.causes) for outcome in found)
    return [name, share(sum(outcome.met > 0 for outcome in outcomes), len(outcomes)),
            share(len(found), len(outcomes)), f"{causes / len(found):.2f}" if found else "",
            share(sum(len(score.pure_causes()) for score in scores),
                  sum(len(score.fault_causes()) for score in scores))]


def figures_table(scores: dict[str, Score]) -> str:
    rows = [_figures(arch, [score]) for arch, score in scores.items()]
    if len(scores) > 1:
        rows.append(_figures("all", list(scores.values())))
    return table(["architecture", "faults met", "faults found", "causes a found fault",
                  "causes that hold one fault"], rows)
