# A handrail study. Run it with `handrail run` and the name of this folder.
# A line that starts with # is ignored. To switch one on, delete the # and the space after it.
format: 1
# title: Accidents in reports

## For a report in Chinese. 如需中文报告，请启用下一行。
# language: zh

reports:
  file: reports

  ## Keep only some reports. `has` finds words, `has_item` an item of a list, `is` the whole cell.
  # where: {text: {has: [word, another word]}}

## The factors to look for in the texts: a bundled codebook, or a file of your own.
codebook: codebook.yaml

## More factors, from columns. A code such as D1 adds a source to that factor of the codebook.
## Mark a factor `after_event: true` if the outcome can cause it to be recorded, as with fines.
# factors:
#   height: {quantity: fall height, unit: m, cuts: [2, 6]}
#   my factor: {column: text, has: [word, another word]}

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
