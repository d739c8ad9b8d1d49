<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>failing-check</artifactId>
  <version>1.0</version>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <groupId>io.mrawk</groupId>
        <artifactId>mrawk</artifactId>
        <version>@project.version@</version>
        <configuration>
          <failOnWarning>true</failOnWarning>
          <includes>
            <include>main/**/*.awk</include>
          </includes>
          <excludes>
            <exclude>**/old/**</exclude>
          </excludes>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
