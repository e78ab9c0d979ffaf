# The Construction FACE Database, which CPWR coded from NIOSH's investigation reports, holds a real
# fault tree: each of its five group columns is the OR of some R columns. The file has no codebook,
# so the recommendations go by their codes.
format: 1
title: Recommendations after construction deaths, as a fault tree
note: >-
  Construction FACE Database (CPWR, from NIOSH reports). Every case is a death. The recommendations
  are what investigators advised afterwards, not findings of cause.

reports:
  file: ../../../shared/data/face_construction.csv
  id: RECORDID
  missing: ["."]

factors:
  R11: {column: R11, values: &codes {1: yes, 2: no}, dimension: PPE}
  R12: {column: R12, values: *codes, dimension: PPE}
  R13: {column: R13, values: *codes, dimension: PPE}
  R14: {column: R14, values: *codes, dimension: PPE}
  R15: {column: R15, values: *codes, dimension: PPE}
  R16: {column: R16, values: *codes, dimension: PPE}
  R19: {column: R19, values: *codes, dimension: PPE}
  R21: {column: R21, values: *codes, dimension: Equipment}
  R22: {column: R22, values: *codes, dimension: Equipment}
  R23: {column: R23, values: *codes, dimension: Equipment}
  R24: {column: R24, values: *codes, dimension: Equipment}
  R25: {column: R25, values: *codes, dimension: Equipment}
  R29: {column: R29, values: *codes, dimension: Equipment}
  R31: {column: R31, values: *codes, dimension: Training}
  R32: {column: R32, values: *codes, dimension: Training}
  R33: {column: R33, values: *codes, dimension: Training}
  R34: {column: R34, values: *codes, dimension: Training}
  R35: {column: R35, values: *codes, dimension: Training}
  R39: {column: R39, values: *codes, dimension: Training}
  R41: {column: R41, values: *codes, dimension: Organizational}
  R42: {column: R42, values: *codes, dimension: Organizational}
  R43: {column: R43, values: *codes, dimension: Organizational}
  R44: {column: R44, values: *codes, dimension: Organizational}
  R45: {column: R45, values: *codes, dimension: Organizational}
  R46: {column: R46, values: *codes, dimension: Organizational}
  R47: {column: R47, values: *codes, dimension: Organizational}
  R48: {column: R48, values: *codes, dimension: Organizational}
  R49: {column: R49, values: *codes, dimension: Organizational}
  R51: {column: R51, values: *codes, dimension: Violations}
  R52: {column: R52, values: *codes, dimension: Violations}
  R59: {column: R59, values: *codes, dimension: Violations}

# An OR gate for each dimension, under one OR gate.
fault_tree: Any recommendation
