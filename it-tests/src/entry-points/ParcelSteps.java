import io.cucumber.java.Before;
import io.cucumber.java.en.When;
import org.junit.platform.suite.api.ConfigurationParameter;
import org.junit.platform.suite.api.IncludeEngines;
import org.junit.platform.suite.api.SelectClasspathResource;
import org.junit.platform.suite.api.Suite;

@Suite
@IncludeEngines("cucumber")
@SelectClasspathResource("parcels.feature")
@ConfigurationParameter(key = "cucumber.glue", value = "")
public class ParcelSteps {
    @Before
    public void fill() {
        Parcels.findEach("around", 12);
    }

    @When("I look up {int} parcels")
    public void lookUp(int count) {
        Parcels.findEach("body", count);
    }
}
