<?xml version="1.0" encoding="UTF-8"?>
<!-- Generates the parser from Calcite's grammar and the productions in includes/, unless nothing has changed. -->
<project name="grammar" default="generate">
  <dirname property="sources" file="${ant.file.grammar}"/>
  <property name="work" location="${build}/grammar"/>
  <property name="template" location="${work}/templates/Parser.jj"/>
  <property name="output" location="${build}/generated-sources/parser"/>
  <property name="stamp" location="${output}/calcite-${calcite.version}.stamp"/>

  <uptodate property="unchanged" targetfile="${stamp}">
    <srcfiles dir="${sources}"/>
  </uptodate>

  <target name="generate" unless="unchanged">
    <delete dir="${work}"/>
    <delete dir="${output}"/>
    <unzip src="${calcite.jar}" dest="${work}">
      <patternset includes="codegen/templates/Parser.jj codegen/default_config.fmpp"/>
      <cutdirsmapper dirs="1"/>
    </unzip>
    <copy todir="${work}">
      <fileset dir="${sources}"/>
    </copy>

    <!-- The productions that includes/ replaces step aside. -->
    <replaceregexp file="${template}" flags="gm" encoding="UTF-8" replace="\1 Calcite\2"
        match="^(\w+) ((Expression|CaseExpression|SqlSelect|AddSelectItem|AddGroupingElement|FromClause|OrderByLimitOpt|WindowSpecification|TableConstructor|AddWithItem)\([^)]*\)\s*:)"/>
    <!-- "//" starts no comment, "/*+" and "/**" are ordinary ones, and "t.a$b" is no collation. -->
    <replace file="${template}" encoding="UTF-8" failOnNoReplacements="true" token='("//"|"--")' value='"--"'/>
    <replace file="${template}" encoding="UTF-8" failOnNoReplacements="true" token='"/*+"' value='"\u0001"'/>
    <replace file="${template}" encoding="UTF-8" failOnNoReplacements="true" token='"/**" ~["/"]' value='"\u0002"'/>
    <replace file="${template}" encoding="UTF-8" failOnNoReplacements="true" token="&lt; COLLATION_ID:"
        value='&lt; COLLATION_ID: "\u0003"'/>
    <!-- "*/" is a token only within a comment. Elsewhere its slash may begin one, as in "2*/* c */3". -->
    <replace file="${template}" encoding="UTF-8" failOnNoReplacements="true" token='COMMENT_END: "*/"'
        value='COMMENT_END: "\u0004"'/>
    <replace file="${template}" encoding="UTF-8" failOnNoReplacements="true" token="_COMMENT: &lt;COMMENT_END>"
        value='_COMMENT: "*/"'/>
    <!-- Comments nest. -->
    <replace file="${template}" encoding="UTF-8" failOnNoReplacements="true" token="&lt; ~[] >"
        value='"/*" { pushState(); } | &lt; ~[] >'/>
    <replace file="${template}" encoding="UTF-8" failOnNoReplacements="true" token="public class $${parser.class} "
        value='@SuppressWarnings({"rawtypes", "unchecked"}) public class $${parser.class} '/>

    <taskdef name="fmpp" classname="fmpp.tools.AntTask" classpath="${tools}"/>
    <fmpp configuration="${work}/config.fmpp" sourceRoot="${work}/templates" outputRoot="${work}" quiet="true"/>
    <mkdir dir="${output}/dev/asterism/planner/parser"/>
    <java classname="javacc" classpath="${tools}" fork="true" failonerror="true">
      <jvmarg value="-XX:TieredStopAtLevel=1"/>
      <arg value="-OUTPUT_DIRECTORY=${output}/dev/asterism/planner/parser"/>
      <!-- A syntax error names its token and lists no alternatives, which saves bookkeeping on every token. -->
      <arg value="-ERROR_REPORTING=false"/>
      <!-- Where alternatives start alike, the first is meant; most such places are productions that stepped aside. -->
      <arg value="-SANITY_CHECK=false"/>
      <arg value="${work}/javacc/Parser.jj"/>
    </java>
    <!-- The compiler warns of this tag without its annotation. -->
    <replace file="${output}/dev/asterism/planner/parser/SimpleCharStream.java" token="@deprecated"/>
    <touch file="${stamp}"/>
  </target>
</project>
