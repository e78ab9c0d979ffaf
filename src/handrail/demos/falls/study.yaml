# An example study. Its reports and questionnaires are synthetic: a program drew them from a known
# network. They describe no real event, and no person gave the ratings. Change anything here, then
# run `handrail run` on this folder.
format: 1
title: Falls from height, a worked example
note: These reports and ratings are synthetic. They show what handrail does, and say nothing about real work.

reports:
  file: synthetic_reports.csv
  id: id
  text: narrative
  date: date

# How each accident happened, and its causes.
codebook: [events, falls]

factors:
  Height of the fall: {quantity: fall height, unit: m, cuts: [5, 10], dimension: height}
  # A death makes a fine more likely, so the fine is described but predicts nothing.
  Employer fined: {column: fined, after_event: true, dimension: enforcement}

design: severity
outcome: {name: fatal, column: injury, is: fatal}

experts:
  groups:
    researchers: {file: synthetic_researchers.csv, invited: 11}
    practitioners: {file: synthetic_practitioners.csv, invited: 45}

structure:
  # The search keeps the experts' arcs and adds others. Try `experts` or `tabu` for one source alone.
  method: hybrid
  # Causes come first: no arc runs from a later line to an earlier one.
  tiers:
    - [permits, management]
    - [equipment, protection]
    - [behaviour]

# Remove the arcs that an indirect path explains.
pruning: g-test

tables: {fallback: geometric-mean}

scenarios: {index: true}

# The costs and effects are invented, for illustration only.
measures:
  budget: 100
  currency: thousand CNY
  options:
    Guard rails and covers: {cost: 55, removes: {D2: [0.6, 0.8], D3: [0.3, 0.5]}}
    Harnesses and anchor points: {cost: 40, removes: {D1: [0.3, 0.6]}}
    Daily site patrols: {cost: 35, removes: {B2: [0.3, 0.5], B5: [0.2, 0.4]}}
    Scaffold inspections: {cost: 25, removes: {C1: [0.4, 0.7]}}
    Induction training: {cost: 20, removes: {B3: [0.4, 0.6], E2: [0.1, 0.3]}}
