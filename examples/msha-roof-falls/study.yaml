# The roof falls among MSHA's narratives of mine injuries. The data are from the US Mine Safety and
# Health Administration, by way of the GitHub repository ameasure/autocoding-class. The words that
# pick the roof falls are model-written, and so are the cues.
format: 1
title: Injuries from roof falls in US mines
note: >-
  Short narratives that mine operators sent to the US Mine Safety and Health Administration. They
  tell what happened, and seldom why.

reports:
  file: ../../../shared/data/msha_narratives.xlsx
  text: NARRATIVE
  date: ACCIDENT_DT
  where:
    NARRATIVE:
      has: [roof fall, fall of roof, roof fell, top fell, fell from the roof, fell from roof,
        fell from the top, fell from top, fell from the mine roof, fell out of the top,
        fell out of the roof, fell from between, fell between bolts, fell between the bolts,
        rock fell]

codebook: [events, roof]
profile: [INJ_BODY_PART]

fault_tree: {top: A cause is stated, network: none}
