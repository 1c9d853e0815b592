<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.redjay</groupId>
    <artifactId>redjay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>redjay-bom</artifactId>
  <packaging>pom</packaging>
  <name>Redjay BOM</name>
  <description>One version for all of Redjay's artifacts</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.redjay</groupId>
        <artifactId>redjay</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.redjay</groupId>
        <artifactId>redjay-annotations</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.redjay</groupId>
        <artifactId>redjay-cdi</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.redjay</groupId>
        <artifactId>redjay-guice</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.redjay</groupId>
        <artifactId>redjay-hibernate</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.redjay</groupId>
        <artifactId>redjay-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.redjay</groupId>
        <artifactId>redjay-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <!-- Keeps the versions above, and none of those that the parent manages. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
        <configuration>
          <updatePomFile>true</updatePomFile>
          <pomElements>
            <dependencyManagement>interpolate</dependencyManagement>
            <dependencies>remove</dependencies>
          </pomElements>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
