"""Edits of a study's codebooks, saved without the trial of the whole study, which takes longer."""

from handrail.authoring.changes.change import Change

HOW = """\
name: how
dimensions: {event: Event, from: Place, chain: On the way, site: Site}
one_of: [event, from]
needs: {from: Fall}
factors:
  Fall: {dimension: event, kind: event, hazards: [fell]}
  Trip: {dimension: event, kind: event, hazards: [tripped], priority: 1}
  Blow: {dimension: event, kind: event, hazards: [was hit], priority: 2}
  Ladder: {dimension: from, kind: setting, hazards: [ladder]}
  Sway: {dimension: chain, kind: event, hazards: [swayed]}
  Haste: {dimension: chain, hazards: [hurried]}
  S1 Slippery: {dimension: site, hazards: [ice, mud, oil], ignore: ice cream}
  2020: {dimension: site, hazards: dark}
"""
TEXTS = [
    "He fell off a ladder on ice.",
    "He tripped over a ladder in mud.",
    "He dropped off a ladder into oil.",
    "A brick dropped and he was hit, eating ice cream.",
    "The crane swayed, night fell. He hurried in the dark.",
]


def edit(folder, change, *arguments, **options):
    change(made := Change(folder / "study.yaml"), *arguments, **options)
    for file, content in made.contents().items():
        file.write_bytes(content)
