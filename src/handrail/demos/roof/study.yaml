# An example study of roof accidents in coal mines. Its 100 accidents and 100 shifts without one are
# synthetic: a program drew them, and they describe no real event or person.
format: 1
title: Roof accidents in coal mines, a worked example
note: These reports are synthetic. They show what handrail does, and say nothing about real work.

reports:
  file: synthetic_reports.csv
  id: id
  text: narrative

codebook: roof

# The bins of age and service that count as a fault.
factors:
  P1: [{column: age, at_most: 22}, {column: age, at_least: 55}]
  P2: {column: years of service, at_most: 2}

design: case-control
outcome: {name: Roof accident, column: roof accident}

structure:
  tiers: [culture, management, [human, physical, ability]]

patterns: {support: 0.2}

# Each middle event is the OR of a dimension's five factors. No report shows it, so EM learns it.
fault_tree:
  gates:
    Any of the 25 faults: {or: [P Human, O Physical, A Ability, M Management, C Culture]}
    P Human: human
    O Physical: physical
    A Ability: ability
    M Management: management
    C Culture: culture
  network: noisy-or

sensitivity: {change: 0.1}
comparison: true

# Ten accidents and ten controls.
validation:
  holdout: {column: set, is: test}
  threshold: 0.5

# The costs and effects are invented, for illustration only.
measures:
  objective: accidents
  budget: 100
  currency: thousand CNY
  options:
    Better support material: {cost: 60, removes: {O1: [0.5, 0.8], O2: [0.5, 0.8]}}
    Support checks on every shift: {cost: 40, removes: {A2: [0.3, 0.6], A3: [0.3, 0.6]}}
    More supervisors: {cost: 45, removes: {M2: [0.3, 0.5], A4: [0.4, 0.6]}}
    Refresher training: {cost: 20, removes: {P3: [0.5, 0.7], A5: [0.1, 0.3]}}
