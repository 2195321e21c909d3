import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.BeforeProperty;

class ParcelProperties {
    @BeforeProperty
    void fill() {
        Parcels.findEach("around", 12);
    }

    @Property(tries = 30)
    void tries(@ForAll int any) {
        Parcels.find("body");
    }

    @Example
    void loops() {
        Parcels.findEach("body", 12);
    }
}
