<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.redjay</groupId>
    <artifactId>redjay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>redjay-annotations</artifactId>
  <name>Redjay annotations</name>
  <description>What the JCache annotations do, for any container</description>

  <dependencies>
    <dependency>
      <groupId>io.redjay</groupId>
      <artifactId>redjay</artifactId>
    </dependency>
  </dependencies>
</project>
