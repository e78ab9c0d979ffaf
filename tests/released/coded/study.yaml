# A handrail study. Run it with `handrail run` and the name of this folder.
# A line that starts with # is ignored. To switch one on, delete the # and the space after it.
format: 1
# title: Accidents in reports.csv

## For a report in Chinese. 如需中文报告，请启用下一行。
# language: zh

reports:
  file: reports.csv
  id: id

  ## Keep only some reports. `has` finds words, `has_item` an item of a list, `is` the whole cell.
  # where: {S1 Ice: {has: [word, another word]}}

## The table is already coded, so no text is read.
codebook: none

## Each line is `name in the report: column`. Change a name to make it readable.
## Delete the line of a column that only looks like yes and no, or that is an outcome.
factors:
  S1 Ice: S1 Ice
  Wind: Wind

## With accidents alone, the report gives shares of accidents. With an outcome, it also compares
## the severe accidents with the rest. Neither gives the chance of having an accident.
# design: severity
# outcome: {name: fatal, column: name of a column, is: fatal}

structure:
  ## Causes come first: no arc runs from a later line to an earlier one.
  tiers: []
  ## Arcs that you know are there, or know are not. Write each as `cause -> effect`.
  require: []
  forbid: []
