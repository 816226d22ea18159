<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so that Spark gets the versions that it asks for and none of ours. -->
  <groupId>dev.asterism</groupId>
  <artifactId>asterism-spark-home</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>Fills a SPARK_HOME with Spark's jars, for the connector's tests and benchmark.</description>

  <properties>
    <spark.runtime>4.0.1</spark.runtime>
    <spark.home>${project.build.directory}</spark.home>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.runtime}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${spark.home}/jars</outputDirectory>
              <silent>true</silent>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- -Dspark.runtime=VERSION picks another Spark, whose jars get a folder of their own. -->
    <profile>
      <id>other-spark</id>
      <activation>
        <property>
          <name>spark.runtime</name>
        </property>
      </activation>
      <properties>
        <spark.home>${project.build.directory}/${spark.runtime}</spark.home>
      </properties>
    </profile>
  </profiles>
</project>
