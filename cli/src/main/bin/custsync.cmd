@echo off
rem Runs custsync on the Java in JAVA_HOME, or else on the PATH. JAVA_OPTS adds to the JVM's options and overrides them.
setlocal
if defined JAVA_HOME set "PATH=%JAVA_HOME%\bin;%PATH%"

set VERSION=0
for /f tokens^=2^ delims^=.+-^" %%v in ('java -fullversion 2^>^&1 ^| findstr /c:"full version"') do set VERSION=%%v
if %VERSION% LSS 17 (
  echo custsync needs Java 17 or later. Install it, and put it on the PATH or in JAVA_HOME. 1>&2
  exit /b 2
)

set OPTIONS=-Xmx512m -XX:+ExitOnOutOfMemoryError -Dfile.encoding=UTF-8
if not "%~1"=="run" if not "%~1"=="demo" set OPTIONS=%OPTIONS% -XX:+UseSerialGC -XX:TieredStopAtLevel=1
if %VERSION% GEQ 23 set OPTIONS=%OPTIONS% --sun-misc-unsafe-memory-access=allow

java %OPTIONS% %JAVA_OPTS% -jar "%~dp0..\cli.jar" %*
exit /b %ERRORLEVEL%
