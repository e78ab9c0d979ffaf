name: site
dimensions: {site: Site, people: People}
factors:
  S1 Ice: {dimension: site, hazards: [icy, 结冰]}
  S2 Mud: {dimension: site, hazards: [muddy, 泥泞]}
  P1 Haste: {dimension: people, hazards: [hurry, 赶工]}
