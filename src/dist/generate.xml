<?xml version="1.0" encoding="UTF-8"?>
<!-- Makes the files of a release that follow from the code. The classes just built run the scripts. -->
<project default="all" basedir="../..">
  <target name="all" depends="completion,licences"/>

  <presetdef name="run">
    <java classname="io.mrawk.cli.Main" classpath="${jar.classpath}" fork="true" failonerror="true" logError="true">
      <jvmarg line="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"/>
    </java>
  </presetdef>

  <target name="completion">
    <mkdir dir="${build}/completion"/>
    <run output="${build}/completion/awk.txt">
      <arg value="--help"/>
    </run>
    <run output="${build}/completion/check.txt" classname="io.mrawk.cli.CheckCommand">
      <arg value="--help"/>
    </run>
    <run output="${build}/completion/test.txt" classname="io.mrawk.hadoop.StreamMain">
      <arg line="test --help"/>
    </run>
    <run output="${build}/completion/stream.txt" classname="io.mrawk.hadoop.StreamMain">
      <arg value="--help"/>
    </run>
    <run output="${build}/completion/streaming.txt" classname="io.mrawk.hadoop.StreamMain">
      <arg value="-info"/>
    </run>
    <run dir="${build}/completion">
      <arg value="-f"/>
      <arg file="src/dist/completion.awk"/>
      <arg line="bash=mrawk zsh=_mrawk command=awk awk.txt command=check check.txt command=test test.txt"/>
      <arg line="command=stream stream.txt streaming.txt"/>
    </run>
  </target>

  <target name="licences">
    <!-- An earlier build may have left jars in lib that are no longer dependencies. -->
    <pathconvert property="dependencies" pathsep=",">
      <path path="${all.classpath}"/>
      <regexpmapper from="[^/]*\.jar$" to="*/\0" handledirsep="true"/>
    </pathconvert>
    <delete>
      <fileset dir="${build}/lib" excludes="${dependencies}"/>
    </delete>

    <pathconvert property="jars" pathsep="," dirsep="/">
      <path path="${all.classpath}"/>
      <globmapper from="*.jar" to="*.jar"/>
    </pathconvert>
    <pathconvert property="lib" pathsep="," dirsep="/">
      <fileset dir="${build}/lib"/>
      <map from="${build}/lib/" to=""/>
    </pathconvert>
    <pathconvert property="lowering" dirsep="/">
      <path path="${tool.classpath}"/>
      <regexpmapper from="^.*jvmdowngrader-.*" to="\0"/>
    </pathconvert>
    <pathconvert property="repository" dirsep="/">
      <path location="${local.repository}"/>
    </pathconvert>
    <run output="${build}/classes/META-INF/THIRD-PARTY.txt">
      <arg value="-f"/>
      <arg file="src/dist/licences.awk"/>
      <arg value="repository=${repository}"/>
      <arg value="jars=${jars}"/>
      <arg value="lib=${lib}"/>
      <arg value="lowering=${lowering}"/>
      <arg file="pom.xml"/>
    </run>
  </target>
</project>
