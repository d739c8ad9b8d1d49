<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by hand: maven-plugin-plugin parses every source file, and fails on some valid Java 17. -->
<plugin>
  <name>mrawk</name>
  <groupId>@project.groupId@</groupId>
  <artifactId>@project.artifactId@</artifactId>
  <version>@project.version@</version>
  <goalPrefix>mrawk</goalPrefix>
  <requiredJavaVersion>1.8</requiredJavaVersion>
  <mojos>
    <mojo>
      <goal>check</goal>
      <description>Checks a project's awk scripts, and fails the build if one cannot run.</description>
      <phase>validate</phase>
      <implementation>io.mrawk.maven.CheckMojo</implementation>
      <language>java</language>
      <instantiationStrategy>per-lookup</instantiationStrategy>
      <threadSafe>true</threadSafe>
      <parameters>
        <parameter>
          <name>sourceDirectory</name>
          <type>java.io.File</type>
          <editable>true</editable>
          <description>The directory that the includes and excludes are relative to.</description>
        </parameter>
        <parameter>
          <name>includes</name>
          <type>java.lang.String[]</type>
          <editable>true</editable>
          <description>Ant patterns for the scripts. The default is every .awk and .gawk file.</description>
        </parameter>
        <parameter>
          <name>excludes</name>
          <type>java.lang.String[]</type>
          <editable>true</editable>
          <description>Ant patterns for the scripts to leave out.</description>
        </parameter>
        <parameter>
          <name>ignore</name>
          <type>java.lang.String[]</type>
          <editable>true</editable>
          <description>The codes of the rules to leave out.</description>
        </parameter>
        <parameter>
          <name>failOnWarning</name>
          <type>boolean</type>
          <editable>true</editable>
          <description>Whether a warning fails the build.</description>
        </parameter>
        <parameter>
          <name>posix</name>
          <type>boolean</type>
          <editable>true</editable>
          <description>Whether gawk's extensions are errors.</description>
        </parameter>
        <parameter>
          <name>skip</name>
          <type>boolean</type>
          <editable>true</editable>
          <description>Whether to check nothing.</description>
        </parameter>
      </parameters>
      <configuration>
        <sourceDirectory default-value="${project.basedir}/src">${mrawk.sourceDirectory}</sourceDirectory>
        <ignore>${mrawk.ignore}</ignore>
        <failOnWarning default-value="false">${mrawk.failOnWarning}</failOnWarning>
        <posix default-value="false">${mrawk.posix}</posix>
        <skip default-value="false">${mrawk.skip}</skip>
      </configuration>
      <requirements>
        <requirement>
          <role>org.sonatype.plexus.build.incremental.BuildContext</role>
          <field-name>context</field-name>
        </requirement>
      </requirements>
    </mojo>
  </mojos>
</plugin>
