tiles:
  pond:     { picture: pond.svg,     edges: water, rotate: true, cost: blocked, weight: 3 }
  lilies:   { picture: lilies.svg,   edges: water, rotate: true, cost: blocked, weight: 3 }
  carp:     { picture: carp.svg,     edges: water, rotate: true, cost: blocked }
  walk:     { picture: walk.svg,     edges: [deck, water, deck, water],  rotate: true, weight: 2 }
  bend:     { picture: bend.svg,     edges: [deck, deck, water, water],  rotate: true, weight: 2 }
  fork:     { picture: fork.svg,     edges: [water, deck, deck, deck],   rotate: true, weight: 0.5 }
  pavilion: { picture: pavilion.svg, edges: [deck, water, water, water], rotate: true, weight: 0.05 }
roads: deck
rim: water
