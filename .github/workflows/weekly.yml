name: Newest CLIs

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  live:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: "24"
          cache: npm
      - run: sudo apt-get update && xargs sudo apt-get install -y < test/debian-packages.txt
      - run: npm ci
      # The suite makes network namespaces, which takes root. It also fails on a type of record that we do not know.
      - run: sudo env "PATH=$PATH" LIVE_CLIS=latest npm run test:live
