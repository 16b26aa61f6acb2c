site:
  title: Wayloom
  description: Every map here was grown from a seed in a Markdown file. Open one to travel it, solve it or remix it.
  perPage: 36
