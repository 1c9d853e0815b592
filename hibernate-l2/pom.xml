<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.redjay</groupId>
    <artifactId>redjay-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>redjay-hibernate</artifactId>
  <name>Redjay for Hibernate</name>
  <description>A second-level cache for Hibernate 6.6 and 7.4 that is never stale across JVMs</description>

  <dependencies>
    <dependency>
      <groupId>io.redjay</groupId>
      <artifactId>redjay</artifactId>
    </dependency>
    <dependency>
      <groupId>org.hibernate.orm</groupId>
      <artifactId>hibernate-core</artifactId>
      <version>7.4.18.Final</version>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>io.redjay</groupId>
      <artifactId>redjay-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <version>42.7.15</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jboss.narayana.jta</groupId>
      <artifactId>narayana-jta</artifactId>
      <version>7.3.4.Final</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>org.infinispan</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.agroal</groupId>
      <artifactId>agroal-pool</artifactId>
      <version>3.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.agroal</groupId>
      <artifactId>agroal-narayana</artifactId>
      <version>3.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The tests are short, and starting Hibernate is most of their time. -->
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
          <systemPropertyVariables>
            <org.jboss.logging.provider>slf4j</org.jboss.logging.provider>
            <expected.hibernate>7.4</expected.hibernate>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <!-- The same classes again, as one jar serves both lines. -->
          <execution>
            <id>hibernate-6</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <reportNameSuffix>hibernate-6</reportNameSuffix>
              <systemPropertyVariables>
                <expected.hibernate>6.6</expected.hibernate>
              </systemPropertyVariables>
              <classpathDependencyExcludes>
                <exclude>org.hibernate.orm:hibernate-core</exclude>
                <exclude>jakarta.persistence:jakarta.persistence-api</exclude>
              </classpathDependencyExcludes>
              <additionalClasspathDependencies>
                <additionalClasspathDependency>
                  <groupId>org.hibernate.orm</groupId>
                  <artifactId>hibernate-core</artifactId>
                  <version>6.6.59.Final</version>
                  <!-- The other line has brought these. -->
                  <exclusions>
                    <exclusion>
                      <groupId>jakarta.xml.bind</groupId>
                      <artifactId>*</artifactId>
                    </exclusion>
                    <exclusion>
                      <groupId>org.glassfish.jaxb</groupId>
                      <artifactId>*</artifactId>
                    </exclusion>
                    <exclusion>
                      <groupId>net.bytebuddy</groupId>
                      <artifactId>*</artifactId>
                    </exclusion>
                    <exclusion>
                      <groupId>org.jboss.logging</groupId>
                      <artifactId>*</artifactId>
                    </exclusion>
                  </exclusions>
                </additionalClasspathDependency>
              </additionalClasspathDependencies>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
