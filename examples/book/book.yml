title: Mazes for a Rainy Day
subtitle: For ages 4 to 8
paper: 8.5x11in
textSize: 15
pages:
  - welcome.md
  - entry: mouse.md
    count: 8
    perPage: 2
    size: 6x4 to 11x6
    difficulty: easy
  - entry: mouse.md
    count: 6
    size: 8x9 to 14x17
    difficulty: easy to hard
  - entry: shape.md
    count: 6
    size: 14x14 to 22x22
    outline: [heart, ../../content/fish.svg, circle]
  - entry: word.md
    outline: [{ text: CAT }, { text: SUN }]
    perPage: 2
  - answers
  - well-done.md
