packages:
  - .
  - packages/*
  - apps/*
  - bench
  - examples
  - test

# The native modules ship prebuilt, and the root's `prepare` would install again.
ignoreScripts: true

permissions:
  tsdown:
    skills: false
