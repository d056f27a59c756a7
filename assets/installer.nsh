; Takes away what the app put outside its own folder. An update runs the uninstaller too, and must keep all of it.

; `find` gives 0 only for a command that the app wrote.
!macro deleteOwnCommand name
  nsExec::Exec '"$SYSDIR\find.exe" "written by the Agent Island app" "$LOCALAPPDATA\Microsoft\WindowsApps\${name}"'
  Pop $0
  ${if} $0 == "0"
    Delete "$LOCALAPPDATA\Microsoft\WindowsApps\${name}"
  ${endIf}
!macroend

!macro runCommand arguments
  nsExec::Exec /TIMEOUT=60000 '"$INSTDIR\${APP_EXECUTABLE_FILENAME}" "$INSTDIR\resources\app.asar\dist\cli\agent-island.cjs" ${arguments}'
  Pop $0
!macroend

!macro customUnInstall
  ${ifNot} ${isUpdated}
    Push $0
    System::Call 'kernel32::SetEnvironmentVariable(t "ELECTRON_RUN_AS_NODE", t "1")'
    !insertmacro runCommand "daemon uninstall"
    !insertmacro runCommand "plugin remove"
    !insertmacro deleteOwnCommand "agent-island.cmd"
    !insertmacro deleteOwnCommand "agent-island"
    DeleteRegValue HKCU "Software\Microsoft\Windows\CurrentVersion\Run" "${APP_ID}"
    DeleteRegValue HKCU "Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run" "${APP_ID}"
    Pop $0
  ${endIf}
!macroend
