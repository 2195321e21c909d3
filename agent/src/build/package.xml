<?xml version="1.0" encoding="UTF-8"?>
<!-- Makes the jars. Only the launcher stays where the application's class loader looks; the rest goes under inst/. -->
<project>
  <property name="out" value="${project.build.directory}"/>
  <property name="flat" value="${out}/flat/classes.jar"/>
  <property name="hidden" value="${out}/flat/inst"/>
  <property name="java8" value="${out}/flat/java8"/>
  <property name="jvmdowngrader" value="${xyz.wagyourtail.jvmdowngrader:jvmdowngrader:jar:all}"/>
  <dirname property="here" file="${ant.file}"/>

  <!-- A zip holds local times, and Ant takes a time as local only in this form. Any other would depend on the zone. -->
  <loadresource property="time">
    <string value="${project.build.outputTimestamp}"/>
    <filterchain><replaceregex pattern="(....)-(..)-(..)T.*" replace="\2/\3/\1 12:00 PM"/></filterchain>
  </loadresource>

  <!-- Naming the git folder keeps an enclosing repository's commit out of a build from unpacked sources. -->
  <exec executable="git" dir="${here}/../../.." failifexecutionfails="false" outputproperty="git.output" errorproperty="git.error">
    <arg line="--git-dir=.git describe --always --dirty --abbrev=12 --exclude=*"/>
  </exec>
  <condition property="commit" value="${git.output}" else="unknown">
    <matches string="${git.output}" pattern="^[0-9a-f]+(-dirty)?$"/>
  </condition>

  <macrodef name="agent-jar">
    <attribute name="file"/>
    <attribute name="oldest-java"/>
    <element name="contents" implicit="true"/>
    <sequential>
      <jar destfile="@{file}" filesonly="true" duplicate="preserve" modificationtime="${time}">
        <manifest>
          <attribute name="Premain-Class" value="io.jdbcstat.launcher.Launcher"/>
          <attribute name="Agent-Class" value="io.jdbcstat.launcher.Launcher"/>
          <attribute name="Main-Class" value="io.jdbcstat.launcher.CommandLauncher"/>
          <attribute name="Can-Retransform-Classes" value="true"/>
          <attribute name="Enable-Native-Access" value="ALL-UNNAMED"/>
          <attribute name="Implementation-Title" value="jdbcstat"/>
          <attribute name="Implementation-Version" value="${project.version}"/>
          <attribute name="Implementation-Commit" value="${commit}"/>
          <attribute name="Oldest-Java" value="@{oldest-java}"/>
        </manifest>
        <zipfileset src="${flat}" includes="io/jdbcstat/launcher/*.class"/>
        <contents/>
        <zipfileset dir="${out}/notices" prefix="META-INF/notices"/>
        <zipfileset dir="${here}/notices" prefix="META-INF/notices"/>
      </jar>
    </sequential>
  </macrodef>

  <target name="main-jar">
    <delete file="${out}/jdbcstat.jar"/>
    <delete file="${out}/jdbcstat-java8.jar"/>
    <delete dir="${hidden}"/>
    <!-- Through a folder: renaming straight from jar to jar reopens the source for every entry, and takes minutes. -->
    <unzip src="${flat}" dest="${hidden}">
      <patternset excludes="io/jdbcstat/launcher/**,io/jdbcstat/backport/**,META-INF/MANIFEST.MF"/>
      <firstmatchmapper>
        <globmapper from="*.class" to="*.classdata"/>
        <identitymapper/>
      </firstmatchmapper>
    </unzip>
    <agent-jar file="${out}/jdbcstat.jar" oldest-java="17">
      <zipfileset dir="${hidden}" prefix="inst" defaultexcludes="false"/>
    </agent-jar>
  </target>

  <target name="both-jars" depends="main-jar">
    <delete dir="${java8}"/>
    <mkdir dir="${java8}"/>
    <java classname="io.jdbcstat.backport.build.Lowering" dir="${java8}" fork="true" outputproperty="lowering.output" resultproperty="lowering.status">
      <classpath path="${flat}:${jvmdowngrader}"/>
      <jvmarg line="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"/>
      <arg value="${flat}"/>
      <arg value="${jvmdowngrader}"/>
      <arg value="${here}/reviewed-substitutes.txt"/>
      <arg value="${java8}/lowered.jar"/>
    </java>
    <fail message="${lowering.output}"><condition><isfailure code="${lowering.status}"/></condition></fail>
    <unzip src="${java8}/lowered.jar" dest="${java8}/hidden">
      <patternset includes="**/*.class" excludes="META-INF/versions/*/io/jdbcstat/backport/**"/>
      <firstmatchmapper>
        <regexpmapper from="^(META-INF/versions/\d+)/(.*)" to="\1/inst/\2data"/>
        <globmapper from="*" to="inst/*data"/>
      </firstmatchmapper>
    </unzip>
    <!-- Of two files with one name, the first is kept. -->
    <agent-jar file="${out}/jdbcstat-java8.jar" oldest-java="8">
      <fileset dir="${java8}/hidden"/>
      <zipfileset dir="${hidden}" prefix="inst" defaultexcludes="false"/>
      <zipfileset dir="${here}/java8-notices" prefix="META-INF/notices"/>
    </agent-jar>
    <attachartifact file="${out}/jdbcstat-java8.jar" classifier="java8"/>
  </target>

  <target name="release" depends="both-jars">
    <property name="named" value="${out}/release/jdbcstat-${project.version}"/>
    <delete dir="${out}/release"/>
    <copy file="${out}/jdbcstat.jar" tofile="${named}.jar"/>
    <copy file="${out}/jdbcstat-java8.jar" tofile="${named}-java8.jar"/>
    <copy file="${out}/release-pom.xml" tofile="${named}.pom"/>
    <copy file="${out}/THIRD-PARTY.txt" tofile="${named}-third-party.txt"/>
    <!-- Not by Maven's plug-in, since the jars hold two modules. -->
    <jar destfile="${named}-sources.jar" filesonly="true" modificationtime="${time}">
      <fileset dir="${here}/../main/java"/>
      <fileset dir="${here}/../main/resources"/>
      <fileset dir="${here}/../../../agent-bootstrap/src/main/java"/>
    </jar>
    <!-- The plug-in's own jar has file modes, which depend on the umask. -->
    <zip destfile="${named}-javadoc.jar" encoding="UTF-8" filesonly="true" modificationtime="${time}">
      <zipfileset src="${out}/jdbcstat-javadoc.jar" filemode="644"/>
    </zip>
    <attachartifact file="${named}-javadoc.jar" classifier="javadoc"/>
    <attachartifact file="${named}-sources.jar" classifier="sources"/>
    <attachartifact file="${named}-third-party.txt" classifier="third-party" type="txt"/>
  </target>
</project>
