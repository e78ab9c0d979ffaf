"""The names that a study's factors and nodes once had, which forms and tables may still use."""

from handrail.model.codebook import Codebook, names_of
from handrail.study.names import Aliases, OtherNames, in_language
from handrail.study.settings import Study


def with_former_names(other_names: OtherNames, study: Study, book: Codebook | None) -> Aliases:
    """The former names of a merged factor include the names of its parts."""
    language = study.content.language
    former = {in_language(name, language): olds for name, olds in study.content.formerly.items()}
    if book:
        for factor in book.factors:
            own = factor.name, book.zh.names.get(factor.name)
            if olds := [name for name in names_of(book, factor) if name not in own]:
                former[factor.name] = (*former.get(factor.name, ()), *olds)
    return Aliases(other_names, former)
