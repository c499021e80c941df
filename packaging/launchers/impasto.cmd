@"%~dp0..\node.exe" "%~dp0impasto.cjs" %*
