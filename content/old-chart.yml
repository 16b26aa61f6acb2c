# A theme to share: name this file in an entry's `theme`.
extends: atlas
paper: "#e8d5a7"
ink: "#43290f"
tint: 0.3
colors:
  water: "#bfc8ae"
ripples: 5
depths: 0
road: "#7a3b12"
routes: ["#a3201a"]
