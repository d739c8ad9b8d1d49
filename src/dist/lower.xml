<?xml version="1.0" encoding="UTF-8"?>
<!--
  Lowers a jar to Java 8 in place, with JvmDowngrader. Java 17 and later find the classes as they
  were compiled under META-INF/versions. The tool puts stubs of its own in the place of newer
  library calls. The stubs skipped here would replace calls that Java 8 has too, or that the package
  io.mrawk.jvm makes only where they exist.
-->
<project default="lower">
  <property name="stubs" value="xyz/wagyourtail/jvmdg"/>
  <property name="prefix" value="io/mrawk/shaded"/>

  <target name="lower">
    <java classname="xyz.wagyourtail.jvmdg.cli.Main" classpath="${tool.classpath}" fork="true" failonerror="true">
      <jvmarg line="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"/>
      <arg line="--classVersion 52 --multiReleaseOriginal --disable-inlining --noColor debug"/>
      <arg line="--skipStub ${stubs}/j9/stub/java_base/J_L_I_VarHandle"/>
      <arg line="--skipStub ${stubs}/j9/stub/java_base/J_L_I_MethodHandles"/>
      <arg line="--skipStub ${stubs}/j9/stub/java_base/J_L_Process"/>
      <arg line="--skipStub ${stubs}/j9/stub/java_base/J_L_ProcessHandle"/>
      <arg line="--skipStub ${stubs}/j12/stub/java_base/J_L_I_TypeDescriptor$$OfField"/>
      <arg line="--skipStub ${stubs}/j12/stub/java_base/J_L_I_TypeDescriptor$$OfMethod"/>
      <arg line="--skipStub ${stubs}/j17/stub/java_base/J_U_R_RandomGenerator"/>
      <arg line="--skipStub ${stubs}/j15/stub/java_base/J_L_I_MethodHandles$$Lookup"/>
      <arg line="--skipStub ${stubs}/j15/stub/java_base/J_L_I_MethodHandles$$Lookup$$ClassOption"/>
      <arg line="downgrade --classpath"/>
      <arg path="${jar.classpath}"/>
      <arg value="--target"/>
      <arg file="${jar}"/>
      <arg line="- shade --prefix ${prefix} --target -"/>
      <arg file="${jar}.lowered.jar"/>
    </java>
    <move file="${jar}.lowered.jar" tofile="${jar}"/>
  </target>
</project>
