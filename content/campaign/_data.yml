tags: [campaign]
