# An example study. Its reports are synthetic: a program drew them from a known network, and they
# describe no real event. Change anything here, then run `handrail run` on this folder.
format: 1
title: Falls from height, a worked example
note: These reports are synthetic. They show what handrail does, and say nothing about real work.

reports:
  file: synthetic_reports.csv
  id: id
  text: narrative
  date: date

codebook: falls

factors:
  # A death makes a fine more likely, so the fine is described but predicts nothing.
  Employer fined: {column: fined, after_event: true, dimension: enforcement}

design: severity
outcome: {name: fatal, column: injury, is: fatal}

structure:
  # Causes come first: no arc runs from a later line to an earlier one.
  tiers:
    - [permits, management]
    - [equipment, protection]
    - [behaviour]
