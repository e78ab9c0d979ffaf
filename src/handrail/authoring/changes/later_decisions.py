"""Coding decisions that were made after a change must keep their factors when it is undone."""

from contextlib import suppress
from pathlib import Path

from handrail.authoring.changes.change import Change, content_of
from handrail.authoring.changes.stand_ins import changed_study
from handrail.authoring.changes.study_names import study_names
from handrail.formats.codebooks import read_codebook
from handrail.formats.decision_log import read_decisions
from handrail.formats.yaml_edits import as_list, block, key_in
from handrail.model.errors import HandrailError
from handrail.model.language import msg, t
from handrail.study.coding.books import codebook_files, study_book
from handrail.study.coding.stage import decisions_file
from handrail.study.decisions.factor_names import FactorNames
from handrail.study.settings import Study
from handrail.study.storage.last_run import stamp


def decided_so_far(change: Change) -> int:
    """The size of the log, which only grows."""
    with suppress(HandrailError):
        if (log := decisions_file(change.study)) and (found := stamp(log)):
            return found[1]
    return 0


def keep_later_decisions(change: Change, decided: int) -> bool:
    """Give a factor that gets its old name back the later one under `formerly`, if people used it.

    Decisions on a factor that would be gone, or parted, are refused. False if the factor is in a
    codebook that is not the study's own, and so cannot be given the name.
    """
    if decided_so_far(change) <= decided or not (log := decisions_file(change.study)):
        return True
    earlier = sum(map(bool, map(bytes.strip, (content_of(log) or b"")[:decided].splitlines())))
    made = (one for one in read_decisions(log, earlier) if one.present is not None)
    used = dict.fromkeys((one.factor, one.codebook) for one in made)
    try:
        now = _factor_names(change.study)
        with changed_study(change.study_file, change.contents()) as study:
            then = _factor_names(study)
            homes = _homes(study)
    except HandrailError:
        return True  # The trial judges a study that cannot be read.
    for name, book in used:
        if (factor := now.now(name, book)) is None:
            continue
        heirs = [one for one in then.names if one == factor or now.now(one, book) == factor]
        if len(heirs) != 1 or (now.parts((factor,)) and not then.parts((heirs[0],))):
            raise HandrailError(
                msg(
                    "Reports were coded for {name!r} since, and that work would be lost.",
                    name=factor,
                ),
                "Delete or split the factor on the Codebook page instead.",
            )
        if then.now(name, book) == (heir := heirs[0]):
            continue
        file, key = homes.get(heir, (None, heir))
        if file and not file.is_relative_to(change.folder):
            return False
        if file:
            factors = change.yaml(file)["factors"]
            holder, key = factors[key_in(factors, key)], "formerly"
        else:
            holder = block(change.settings, "formerly")
        holder[key] = [*as_list(holder.get(key)), name]
        change.notes.append(t("Decisions on “{old}” now count for “{new}”.", old=name, new=heir))
    return True


def _factor_names(study: Study) -> FactorNames:
    names = study_names(study)
    return FactorNames(names.nodes, study_book(study), former=names.aliases.former)


def _homes(study: Study) -> dict[str, tuple[Path, str]]:
    """By the name that the study shows: each factor's codebook, and its key there."""
    return {
        shown.name: (study.source.real(file).resolve(), factor.name)
        for file in codebook_files(study)
        for book in [read_codebook(file)]
        for factor, shown in zip(
            book.factors, book.in_language(study.content.language).factors, strict=True
        )
    }
