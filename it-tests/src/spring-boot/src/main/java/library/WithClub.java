package library;

import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;

/** The reading club has the searches that need indexes. It is there only with its profile. */
@Configuration
@Profile("club")
@AutoConfigurationPackage(basePackages = "club")
@ComponentScan("club")
class WithClub {}
