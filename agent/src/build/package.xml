<?xml version="1.0" encoding="UTF-8"?>
<!-- Leaves only the launcher where the application's class loader looks; the rest goes under inst/. -->
<project default="package">
  <target name="package">
    <property name="flat" value="${project.build.directory}/flat/classes.jar"/>
    <property name="jar" value="${project.build.directory}/jdbcstat.jar"/>
    <property name="hidden" value="${project.build.directory}/flat/inst"/>
    <dirname property="here" file="${ant.file}"/>
    <!-- Naming the git folder keeps an enclosing repository's commit out of a build from unpacked sources. -->
    <exec executable="git" dir="${here}/../../.." failifexecutionfails="false" outputproperty="git.output" errorproperty="git.error">
      <arg line="--git-dir=.git describe --always --dirty --abbrev=12 --exclude=*"/>
    </exec>
    <condition property="commit" value="${git.output}" else="unknown">
      <matches string="${git.output}" pattern="^[0-9a-f]+(-dirty)?$"/>
    </condition>
    <delete file="${jar}"/>
    <delete dir="${hidden}"/>
    <!-- Through a folder: renaming straight from jar to jar reopens the source for every entry, and takes minutes. -->
    <unzip src="${flat}" dest="${hidden}">
      <patternset excludes="io/jdbcstat/launcher/**,META-INF/MANIFEST.MF"/>
      <firstmatchmapper>
        <globmapper from="*.class" to="*.classdata"/>
        <identitymapper/>
      </firstmatchmapper>
    </unzip>
    <jar destfile="${jar}" filesonly="true" modificationtime="${project.build.outputTimestamp}">
      <manifest>
        <attribute name="Premain-Class" value="io.jdbcstat.launcher.Launcher"/>
        <attribute name="Agent-Class" value="io.jdbcstat.launcher.Launcher"/>
        <attribute name="Main-Class" value="io.jdbcstat.launcher.CommandLauncher"/>
        <attribute name="Can-Retransform-Classes" value="true"/>
        <attribute name="Enable-Native-Access" value="ALL-UNNAMED"/>
        <attribute name="Implementation-Title" value="jdbcstat"/>
        <attribute name="Implementation-Version" value="${project.version}"/>
        <attribute name="Implementation-Commit" value="${commit}"/>
      </manifest>
      <zipfileset src="${flat}" includes="io/jdbcstat/launcher/*.class"/>
      <zipfileset dir="${hidden}" prefix="inst" defaultexcludes="false"/>
      <zipfileset dir="${project.build.directory}/notices" prefix="META-INF/notices"/>
      <zipfileset dir="${here}/notices" prefix="META-INF/notices"/>
    </jar>
  </target>
</project>
