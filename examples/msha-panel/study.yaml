# Quarters of US mines, from the Mine Safety and Health Administration (MSHA).
format: 1
title: Which mines will lose working days to injury next quarter
note: >-
  US MSHA records, as compiled by Columbia-CRIS/violation-data-analysis (Apache-2.0). Inactive
  quarters are left out. The file has no hours worked.

reports:
  file: ../../../shared/data/msha_mine_quarters.csv.gz

panel:
  site: mine_id
  period: [year, quarter]
  hidden_states: 4
  learn_until: 2012

outcome: {name: lost time, column: days_lost, at_least: 1}

# There are no factors. Learning up to 2009 and forecasting 2010-12, restricted work and violations
# both made the forecasts worse: the hidden levels then describe them as well as lost time.
