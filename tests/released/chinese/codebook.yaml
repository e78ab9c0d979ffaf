name: site
dimensions: {site: Site, people: People}
factors:
  Frozen ground: {dimension: site, hazards: [icy, 结冰], formerly: [S1 Ice]}
  Mud or haste: {dimension: site, hazards: [muddy, 泥泞, hurry, 赶工], formerly: [S2 Mud, P1 Haste]}
