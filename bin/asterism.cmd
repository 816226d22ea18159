@echo off
rem Runs Asterism's command line on Windows. UNTESTED: nobody has run it there yet.
rem JAVA_HOME picks the JDK, JAVA_OPTS adds JVM flags, and ASTERISM_CLASSPATH adds jars.
setlocal

set "JAR=%~dp0..\lib\asterism.jar"
if not exist "%JAR%" set "JAR=%~dp0..\server\target\asterism.jar"
if not exist "%JAR%" (
  echo Error: asterism.jar is missing; build it with mvn -q -DskipTests package 1>&2
  exit /b 1
)
if defined ASTERISM_CLASSPATH set "JAR=%JAR%;%ASTERISM_CLASSPATH%"

set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
set VERSION=0
set SEEN=
for /f "tokens=2 delims=.- " %%v in ('call "%JAVA%" --version 2^>nul') do if not defined SEEN (
  set SEEN=1
  set /a VERSION=%%v 2>nul
)
if %VERSION% LSS 17 (
  echo Error: Asterism needs Java 17 or later; put java on the PATH, or set JAVA_HOME 1>&2
  exit /b 1
)

set "FLAGS=-XX:-UsePerfData"
if %VERSION% GEQ 23 set "FLAGS=%FLAGS% --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow"
if %VERSION% GEQ 25 set "FLAGS=%FLAGS% --add-modules jdk.incubator.vector"

"%JAVA%" %FLAGS% %JAVA_OPTS% -cp "%JAR%" dev.asterism.server.cli.Main %*
exit /b %ERRORLEVEL%
