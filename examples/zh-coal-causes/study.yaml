# Thirty investigations of Chinese coal mine accidents, read by the layers of the 2-4 model.
# The data are from the GitHub repository chenning0115/coal_decision. The cues are model-written.
format: 1
title: Causes of 30 coal mine accidents, by the 2-4 model
note: Direct and indirect causes as the investigators stated them (chenning0115/coal_decision).

reports:
  file: ../../../shared/data/zh_coal_causes.csv
  text: [直接原因, 间接原因]

codebook: two-four
profile: [事故类型]

structure:
  tiers: [culture, management, ability, [acts, conditions]]

# Thirty reports cannot teach a gate, so the tree stays beside the network.
fault_tree:
  top: Both layers failed
  gates:
    Both layers failed: {and: [The organisation failed, The work was unsafe]}
    The organisation failed: {or: [culture, management]}
    The work was unsafe: {or: [ability, acts, conditions]}
  network: none
