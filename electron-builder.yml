# The Info.plist keys, which the command also gives to its copy of npm's Electron.
extends: file:assets/mac-info.json
appId: app.agent-island
productName: Agent Island
artifactName: agent-island-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: assets
# Every library is bundled into dist.
files:
  - dist
  - "!node_modules"
  # Bytecode for the Node that built it, of no use to Electron.
  - "!dist/cli/*.cache"
npmRebuild: false
# A sound player cannot read inside the archive.
asarUnpack:
  - dist/sounds/**
icon: assets/icon.png
electronLanguages:
  - en
  - en-US
  - zh-CN
  - zh_CN
electronFuses:
  # The `agent-island` command of an installed app runs on the app's own binary.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  # It would open the keychain, and there are no cookies.
  enableCookieEncryption: false
  # Setting the fuses breaks Electron's signature, and Apple silicon kills an app whose signature is broken.
  resetAdHocDarwinSignature: true

mac:
  category: public.app-category.developer-tools
  target:
    - target: dmg
      arch: [arm64, x64]
  entitlements: assets/entitlements.mac.plist
  entitlementsInherit: assets/entitlements.mac.plist

win:
  target:
    - target: nsis
      arch: [x64, arm64]
nsis:
  artifactName: agent-island-${version}-setup.${ext}
  createDesktopShortcut: false
  include: assets/installer.nsh

linux:
  target: [AppImage, deb]
  category: Development
  maintainer: The Agent Island contributors
  # `agent-island` is the command's name.
  executableName: agent-island-app
  # Under native Wayland an app cannot place its windows.
  executableArgs:
    - --ozone-platform=x11
deb:
  recommends:
    - pulseaudio-utils | pipewire-bin | alsa-utils
    - wmctrl
