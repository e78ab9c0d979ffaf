"""Edits of a study's codebooks, saved without the trial of the whole study, which takes longer."""

from handrail.authoring.changes.change import Change


def edit(folder, change, *arguments, **options):
    change(made := Change(folder / "study.yaml"), *arguments, **options)
    for file, content in made.contents().items():
        file.write_bytes(content)
