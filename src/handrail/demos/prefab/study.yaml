# An example study of resilience over time. Its reports and Delphi ratings are synthetic: a program
# drew them, and they describe no real event or person. The transitions and the findings of month 5
# are those of the paper named in the codebook's description.
format: 1
title: Safety resilience of a prefabricated building site, a worked example
note: These reports are synthetic. They show what handrail does, and say nothing about real work.

reports:
  file: synthetic_reports.csv
  id: id
  text: narrative

codebook: prefab

delphi:
  rounds: [synthetic_delphi_1.csv, synthetic_delphi_2.csv]
  invited: 15

# "yes" means that it held, and "no" that it failed.
hierarchy:
  top: {name: R Resilience, column: R}
  groups:
    A Absorption: {dimension: absorption, column: A}
    B Adaptation: {dimension: adaptation, column: B}
    C Recovery: {dimension: recovery, column: C}
    D Optimisation: {dimension: optimisation, column: D}

time:
  slices: 10
  transitions:
    # The chance of holding next month, after a month in which the first node held, and failed.
    arcs:
      A -> A: [0.84, 0.33]
      B -> B: [0.82, 0.38]
      C -> C: [0.77, 0.36]
      D -> D: [0.73, 0.29]
      R -> R: [0.87, 0.28]
      D -> A: [0.78, 0.26]
      D -> B: [0.65, 0.33]
      D -> C: [0.71, 0.31]
  # A finding holds until it is cleared. A spreadsheet with a row per month can stand here instead.
  findings:
    5: {A1: no, A2: no, A5: no, A8: no, D1: yes, D4: yes}
    6: cleared
  plans:
    Drills from month 6: {6: {D4: yes}}
    Supervision and safety culture from month 6: {6: {A8: yes, D6: yes}}

# The costs and effects are invented, for illustration only.
measures:
  budget: 70
  currency: thousand CNY
  options:
    Monthly drills: {cost: 20, removes: {D4: [0.5, 0.8], C7: [0.2, 0.4]}}
    A second supervisor: {cost: 45, removes: {A8: [0.4, 0.6]}}
    Checks on delivered components: {cost: 30, removes: {A5: [0.5, 0.7]}}
    Safety culture programme: {cost: 25, removes: {D6: [0.2, 0.5], A1: [0.1, 0.3]}}
