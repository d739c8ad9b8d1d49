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
          <name>standalone</name>
          <type>boolean</type>
          <editable>true</editable>
          <description>Whether each script with its includes is a whole program.</description>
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
        <standalone default-value="false">${mrawk.standalone}</standalone>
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
    <mojo>
      <goal>test</goal>
      <description>Runs folders of jobs, and fails the build if one's result is not the expected one.</description>
      <phase>test</phase>
      <implementation>io.mrawk.maven.TestMojo</implementation>
      <language>java</language>
      <instantiationStrategy>per-lookup</instantiationStrategy>
      <threadSafe>true</threadSafe>
      <parameters>
        <parameter>
          <name>testDirectory</name>
          <type>java.io.File</type>
          <editable>true</editable>
          <description>The directory that holds the tests.</description>
        </parameter>
        <parameter>
          <name>reportFile</name>
          <type>java.io.File</type>
          <editable>true</editable>
          <description>Where the JUnit XML goes.</description>
        </parameter>
        <parameter>
          <name>hadoopArtifacts</name>
          <type>java.lang.String[]</type>
          <editable>true</editable>
          <description>The group:artifact:version of each library that the jobs run on.</description>
        </parameter>
        <parameter>
          <name>coverage</name>
          <type>boolean</type>
          <editable>true</editable>
          <description>Whether to list the lines that no test ran, and write LCOV.</description>
        </parameter>
        <parameter>
          <name>coverageFile</name>
          <type>java.io.File</type>
          <editable>true</editable>
          <description>Where the LCOV goes.</description>
        </parameter>
        <parameter>
          <name>record</name>
          <type>boolean</type>
          <editable>true</editable>
          <description>Whether to write the expected files in place of comparing with them.</description>
        </parameter>
        <parameter>
          <name>skip</name>
          <type>boolean</type>
          <editable>true</editable>
          <description>Whether to run nothing.</description>
        </parameter>
        <parameter>
          <name>skipTests</name>
          <type>boolean</type>
          <editable>true</editable>
          <description>The same, under the name that Maven's other test goals use.</description>
        </parameter>
        <parameter>
          <name>repositorySession</name>
          <type>org.eclipse.aether.RepositorySystemSession</type>
          <editable>false</editable>
          <description>How Hadoop is fetched.</description>
        </parameter>
        <parameter>
          <name>repositories</name>
          <type>java.util.List</type>
          <editable>false</editable>
          <description>Where Hadoop is fetched from.</description>
        </parameter>
      </parameters>
      <configuration>
        <testDirectory default-value="${project.basedir}/src/test/jobs">${mrawk.testDirectory}</testDirectory>
        <reportFile default-value="${project.build.directory}/surefire-reports/TEST-mrawk.xml">${mrawk.reportFile}</reportFile>
        <hadoopArtifacts default-value="org.apache.hadoop:hadoop-client:@hadoop.version@,org.apache.hadoop:hadoop-streaming:@hadoop.streaming.version@,org.slf4j:slf4j-reload4j:1.7.36">${mrawk.hadoopArtifacts}</hadoopArtifacts>
        <coverage default-value="false">${mrawk.coverage}</coverage>
        <coverageFile default-value="${project.build.directory}/lcov.info">${mrawk.coverageFile}</coverageFile>
        <record default-value="false">${mrawk.record}</record>
        <skip default-value="${maven.test.skip}">${mrawk.skip}</skip>
        <skipTests default-value="false">${skipTests}</skipTests>
        <repositorySession default-value="${repositorySystemSession}"/>
        <repositories default-value="${project.remotePluginRepositories}"/>
      </configuration>
      <requirements>
        <requirement>
          <role>org.eclipse.aether.RepositorySystem</role>
          <field-name>repositorySystem</field-name>
        </requirement>
      </requirements>
    </mojo>
  </mojos>
</plugin>
