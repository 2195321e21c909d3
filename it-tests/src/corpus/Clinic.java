import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.SequenceGenerator;
import jakarta.persistence.Table;
import java.util.List;

/** The entities of the JPA providers. */
public final class Clinic {
    private Clinic() {}

    @Entity(name = "Owner")
    @Table(name = "owner")
    public static class Owner {
        @Id
        Long id;

        String name;

        @OneToMany(mappedBy = "owner")
        List<Pet> pets;

        public String getName() {
            return name;
        }

        public void setName(String name) {
            this.name = name;
        }

        public List<Pet> getPets() {
            return pets;
        }
    }

    @Entity(name = "Pet")
    @Table(name = "pet")
    public static class Pet {
        @Id
        Long id;

        String name;

        @ManyToOne(fetch = FetchType.LAZY)
        Owner owner;

        @OneToMany(mappedBy = "pet")
        List<Visit> visits;

        public Owner getOwner() {
            return owner;
        }

        public List<Visit> getVisits() {
            return visits;
        }
    }

    @Entity(name = "Visit")
    @Table(name = "visit")
    public static class Visit {
        @Id
        Long id;

        String state;

        @ManyToOne(fetch = FetchType.LAZY)
        Pet pet;
    }

    /** Each new one draws from the sequence. */
    @Entity(name = "Note")
    @Table(name = "note")
    public static class Note {
        @Id
        @GeneratedValue(generator = "note_seq")
        @SequenceGenerator(name = "note_seq", sequenceName = "note_seq", allocationSize = 1)
        Long id;

        String text;
    }
}
