<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
  <persistence-unit name="clinic">
    <class>Clinic$Owner</class>
    <class>Clinic$Pet</class>
    <class>Clinic$Visit</class>
    <class>Clinic$Note</class>
    <exclude-unlisted-classes/>
    <shared-cache-mode>NONE</shared-cache-mode>
    <properties>
      <property name="jakarta.persistence.jdbc.driver" value="org.h2.Driver"/>
      <property name="jakarta.persistence.jdbc.url" value="jdbc:h2:mem:clinic;DB_CLOSE_DELAY=-1"/>
    </properties>
  </persistence-unit>
</persistence>
