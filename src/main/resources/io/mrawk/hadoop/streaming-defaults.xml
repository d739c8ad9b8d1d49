<?xml version="1.0"?>
<!-- What stock Streaming sets for a command mapper, and leaves out for a class. See AwkMapper. -->
<configuration>
  <property>
    <name>mapred.map.runner.class</name>
    <value>io.mrawk.hadoop.AwkMapRunner</value>
  </property>
  <property>
    <name>stream.map.output</name>
    <value>text</value>
  </property>
</configuration>
