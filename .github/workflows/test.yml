name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: ["20.19", "24"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test
      - if: runner.os == 'Windows'
        run: npm run test:windows
      - if: runner.os == 'Linux'
        run: npm run test:darwin

  desktop:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: "24"
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: tools
          create-args: -c conda-forge ntfy powershell
      - run: sudo apt-get update && xargs sudo apt-get install -y < test/debian-packages.txt
      - run: npm ci && node node_modules/electron/install.js
      # These suites make network namespaces and mounts, which takes root.
      - name: Real Electron, real CLIs and real system programs
        run: |
          path="$PATH:$MAMBA_ROOT_PREFIX/envs/tools/bin"
          sudo env "PATH=$path" npm run test:live
          sudo env "PATH=$path" scripts/on-desktop npm run test:e2e
          sudo env "PATH=$path" scripts/on-desktop npm run test:system
          sudo env "PATH=$path" npm run test:package
