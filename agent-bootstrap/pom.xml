<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.jdbcstat</groupId>
    <artifactId>jdbcstat-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>jdbcstat-bootstrap</artifactId>
  <description>The launcher, and the few types that drivers must see</description>

  <properties>
    <!-- The launcher is built for Java 8 against today's API, which it uses where that exists. -->
    <maven.compiler.release/>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <release>17</release>
              <excludes><exclude>**/launcher/*.java</exclude></excludes>
            </configuration>
          </execution>
          <execution>
            <!-- An older JVM aborts on an agent class that it cannot load, so these load on Java 8. -->
            <id>launchers-for-java-8</id>
            <goals><goal>compile</goal></goals>
            <configuration>
              <source>8</source>
              <target>8</target>
              <implicit>none</implicit>
              <includes><include>**/launcher/*.java</include></includes>
              <compilerArgs combine.children="append"><arg>-Xlint:-options</arg></compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>launchers-for-java-8</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.jdbcstat</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
