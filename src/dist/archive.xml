<?xml version="1.0" encoding="UTF-8"?>
<!-- Shading moves project.basedir, so paths start from the build directory. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>bin/mrawk</include>
        <include>bin/warm-up.awk</include>
        <include>samples/**</include>
        <include>docs/**</include>
        <include>*.md</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>mrawk.jar</include>
        <include>lib/**</include>
      </includes>
    </fileSet>
  </fileSets>
  <files>
    <file>
      <source>${project.build.directory}/../src/dist/mrawk.1</source>
      <outputDirectory>share/man/man1</outputDirectory>
    </file>
  </files>
</assembly>
