# Fatal falls in the Construction FACE Database, which CPWR coded from NIOSH's investigation reports.
# The file has no codebook. The five groups are named as on CPWR's page about the database; the
# readings of WSP, PJT and Fall_Feet are model-written.
format: 1
title: What investigators recommended after fatal falls
note: >-
  Construction FACE Database (CPWR, from NIOSH reports). Every case is a death. The recommendations
  are what investigators advised afterwards, not findings of cause.

reports:
  file: ../../../shared/data/face_construction.csv
  id: RECORDID
  date: INJURY_YEAR
  missing: ["."]
  where: {fall: 1}

factors:
  Protective equipment advised:
    {column: PPE, values: &codes {1: yes, 2: no, 3: unknown}, dimension: recommendations}
  Other equipment advised: {column: Equipment, values: *codes, dimension: recommendations}
  Training advised: {column: Training, values: *codes, dimension: recommendations}
  Organisational change advised: {column: Organizational, values: *codes, dimension: recommendations}
  Violations to be addressed: {column: Violations, values: *codes, dimension: recommendations}
  No written safety plan:
    {column: WSP, values: &lacking {1: no, 2: yes, 3: unknown}, dimension: employer}
  No job training provided: {column: PJT, values: *lacking, dimension: employer}
  Height of the fall in feet: {column: Fall_Feet, cuts: [15, 30], dimension: circumstances}
  Age: {column: AGE, cuts: [30, 50], dimension: circumstances}

profile: [Region]

structure:
  tiers: [[employer, circumstances], recommendations]
