import junit.framework.TestCase;

public class OldTest extends TestCase {
    @Override
    protected void setUp() {
        Parcels.findEach("around", 12);
    }

    public void testLoops() {
        Parcels.findEach("body", 12);
    }
}
