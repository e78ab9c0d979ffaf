# The falls among OSHA's construction accident narratives, fatal against the rest.
# The data are the work of OSHA's staff (public domain; from the GitHub repository
# pikaybh/osha-dataset). The choice of words, keywords and standards here is model-written.
format: 1
title: Falls on US construction sites
note: >-
  Accidents investigated by the US Occupational Safety and Health Administration. Narratives,
  keywords and citations are the work of its staff.

reports:
  file: ../../../shared/data/osha_construction.csv
  id: id
  text: narrative
  date: date
  where: {keywords: {has_item: fall}}

codebook: [events, falls]

factors:
  # Staff keywords add to what the narratives say. The keyword "fall protection" is left out:
  # it marks the subject, whether or not the protection was lacking.
  B3: {column: keywords, has_item: [untrained]}
  C1: {column: keywords, has_item: [scaffold collapse]}
  C2: {column: keywords, has_item: [slippery surface, high wind, unstable surface]}
  C3: {column: keywords, has_item: [equipment failure]}
  D2: {column: keywords, has_item: [unguarded, unguarded fl opening]}
  E1: {column: keywords, has_item: [inattention]}
  E4: {column: keywords, has_item: [lost balance, slip]}
  Unsecured equipment or material:
    column: keywords
    has_item: [unsecured]
    dimension: equipment
    kind: cause
    definition: OSHA's staff gave the keyword "unsecured", as for a ladder, plank or cover.
  Unstable working position:
    column: keywords
    has_item: [unstable position]
    dimension: behaviour
    kind: cause
    definition: OSHA's staff gave the keyword "unstable position".

  Height of the fall: {quantity: fall height, unit: ft, cuts: [10, 20, 30], dimension: height}

  # Heart attacks and drugs are mostly found at the autopsy.
  E3: {after_event: true}

  # A death brings an inspection, and the inspection brings citations.
  Cited for no fall protection:
    column: standards
    has: ["19260501"]
    after_event: true
    dimension: citations
    definition: OSHA cited 29 CFR 1926.501, the duty to have fall protection.
  Cited for lack of training:
    column: standards
    has: ["19260503", "19260021"]
    after_event: true
    dimension: citations
    definition: OSHA cited 29 CFR 1926.503 or 1926.21, on fall and safety training.
  Cited for scaffolds or ladders:
    column: standards
    has: ["19260451", "19261053"]
    after_event: true
    dimension: citations
    definition: OSHA cited 29 CFR 1926.451 or 1926.1053, on scaffolds and ladders.

design: severity
outcome:
  name: fatal
  column: title
  has: [killed, kills, killing, die, dies, died, dead, death, fatal, fatally, fatality,
        electrocuted, drown, drowns, drowned, asphyxiated, suffocates]
adjust_for: [year]

structure:
  tiers:
    - [permits, management]
    - [equipment, protection]
    - [behaviour]
