name: macOS and Windows

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  installed:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: "24"
          cache: npm
      - run: npm ci
      - name: Build the installer, as someone with no certificate would
        run: npm run dist

      - name: Verify and install the disk image
        if: runner.os == 'macOS'
        run: |
          image=$(echo release/*-"$(node -p process.arch)".dmg)
          hdiutil verify "$image"
          hdiutil attach -nobrowse -mountpoint "$RUNNER_TEMP/image" "$image"
          ditto "$RUNNER_TEMP/image/Agent Island.app" "/Applications/Agent Island.app"
          hdiutil detach "$RUNNER_TEMP/image"
          codesign --verify --deep --strict "/Applications/Agent Island.app"
          for key in NSAppSleepDisabled NSDocumentsFolderUsageDescription NSLocalNetworkUsageDescription; do
            plutil -extract "$key" raw "/Applications/Agent Island.app/Contents/Info.plist"
          done
          echo "INSTALLED=/Applications/Agent Island.app/Contents/MacOS/Agent Island" >> "$GITHUB_ENV"
      - name: Run the installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item release/*-setup.exe) -ArgumentList /S -Wait
          $installed = Get-Item "$env:LOCALAPPDATA/Programs/*/Agent Island.exe"
          if (-not $installed) { throw 'The installer left no program.' }
          "INSTALLED=$installed" >> $env:GITHUB_ENV

      - name: The demo and doctor --desktop
        run: node test/platform/installed-app.mjs "$INSTALLED" test-results
      - name: The real CLIs against the mock model
        if: ${{ !cancelled() }}
        run: |
          clis=$(node --input-type=module -e "console.log(await (await import('./test/live/rig/install.mjs')).installClis())")
          [ "$RUNNER_OS" != Windows ] || clis=$(cygpath "$clis")
          npm run build:scenarios
          PATH="$clis:$PATH" node release/scenarios/scenarios.mjs
      - name: The daemon as a service
        if: ${{ !cancelled() }}
        run: node test/platform/service.mjs

      - name: The copy of npm's Electron is signed and starts
        if: ${{ !cancelled() && runner.os == 'macOS' }}
        run: |
          node node_modules/electron/install.js
          # It exits with 1 for want of a speaker.
          node dist/cli/agent-island.cjs doctor --desktop --json > test-results/doctor-npm.json || true
          grep signed-ad-hoc test-results/doctor-npm.json
      - name: The uninstaller takes the login entry and the command
        if: ${{ !cancelled() && runner.os == 'Windows' }}
        shell: pwsh
        run: |
          $run = 'HKCU:\Software\Microsoft\Windows\CurrentVersion\Run'
          $command = "$env:LOCALAPPDATA\Microsoft\WindowsApps\agent-island.cmd"
          if (-not (Test-Path $run)) { New-Item $run }
          Set-ItemProperty $run app.agent-island $env:INSTALLED
          New-Item $command -Force -Value "rem The agent-island command, written by the Agent Island app.`r`n"
          Start-Process (Join-Path (Split-Path $env:INSTALLED) 'Uninstall Agent Island.exe') -ArgumentList /S -Wait
          if ((Test-Path $command) -or (Get-ItemProperty $run).'app.agent-island') { throw 'Something was left behind.' }

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: screenshot-${{ runner.os }}
          path: test-results
