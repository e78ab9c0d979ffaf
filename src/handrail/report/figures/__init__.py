"""Each figure as a Vega or Vega-Lite specification. Users' words enter them only as data."""
