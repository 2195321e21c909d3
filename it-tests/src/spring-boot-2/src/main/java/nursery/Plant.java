package nursery;

import javax.persistence.CascadeType;
import javax.persistence.Entity;
import javax.persistence.FetchType;
import javax.persistence.Id;
import javax.persistence.ManyToOne;

@Entity
public class Plant {
    @Id
    private Long id;

    @ManyToOne(fetch = FetchType.LAZY, cascade = CascadeType.ALL)
    private Bed bed;

    protected Plant() {}

    Plant(long id, Bed bed) {
        this.id = id;
        this.bed = bed;
    }

    public Bed getBed() {
        return bed;
    }
}
