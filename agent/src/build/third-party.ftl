The libraries inside jdbcstat.jar and jdbcstat-java8.jar, and their licences.
The licences' texts are in each jar, under META-INF/notices.

<#list dependencyMap as entry>
<#assign library = entry.getKey()/>
${library.groupId}:${library.artifactId}:${library.version}
    ${entry.getValue()?join("; ")}
</#list>

These come inside the libraries above:

ASM, in Byte Buddy
    BSD-3-Clause
FastDoubleParser and Schubfach, in jackson-core
    MIT
OnGres SCRAM and StringPrep, in postgresql
    BSD-2-Clause

Only jdbcstat-java8.jar has classes of this one:

xyz.wagyourtail.jvmdowngrader:jvmdowngrader:2.0.1
    LGPL-2.1
