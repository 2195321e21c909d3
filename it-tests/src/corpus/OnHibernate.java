import jakarta.persistence.Persistence;
import java.util.List;
import org.hibernate.Session;
import org.hibernate.SessionFactory;

public final class OnHibernate {
    private final SessionFactory sessions =
            Persistence.createEntityManagerFactory("clinic").unwrap(SessionFactory.class);

    public static void main(String[] arguments) throws Exception {
        Cases.createTables();
        Cases.run(new OnHibernate());
    }

    @Cases.Misuse("n_plus_one")
    void lazyCollectionOfManyRows() {
        sessions.inSession(session -> {
            for (Clinic.Pet pet : pets(session)) {
                pet.getVisits().size(); // here
            }
        });
    }

    @Cases.Cure
    void fetchJoin() {
        sessions.inSession(session -> session.createQuery("from Pet p join fetch p.visits", Clinic.Pet.class)
                .list()
                .forEach(pet -> pet.getVisits().size()));
    }

    @Cases.Misuse("n_plus_one")
    void lazyReference() {
        sessions.inSession(session -> {
            for (Clinic.Pet pet : pets(session)) {
                pet.getOwner().getName(); // here
            }
        });
    }

    @Cases.Cure
    void batchFetchOfReferences() {
        sessions.inSession(session -> {
            session.setFetchBatchSize(4);
            pets(session).forEach(pet -> pet.getOwner().getName());
        });
    }

    @Cases.Misuse("n_plus_one")
    void ownersThenPetsThenVisits() {
        sessions.inSession(session -> {
            for (Clinic.Owner owner : owners(session)) {
                for (Clinic.Pet pet : owner.getPets()) {
                    pet.getVisits().size(); // here
                }
            }
        });
    }

    @Cases.Cure
    void batchFetchOfBothLevels() {
        sessions.inSession(session -> {
            session.setFetchBatchSize(5);
            owners(session).forEach(owner -> owner.getPets().forEach(pet -> pet.getVisits().size()));
        });
    }

    @Cases.Misuse("n_plus_one")
    void findForEachKeyOfTheRequest() {
        sessions.inSession(session -> {
            for (long id : Cases.ids(1, 15)) {
                session.find(Clinic.Owner.class, id); // here
            }
        });
    }

    @Cases.Cure
    void multipleIds() {
        sessions.inSession(session ->
                session.byMultipleIds(Clinic.Pet.class).withBatchSize(10).multiLoad(Cases.ids(1, 180)));
    }

    @Cases.Misuse("unbatched_writes")
    void insertsOneByOne() {
        sessions.inTransaction(session -> {
            Cases.ids(1, 30).forEach(id -> session.persist(new Clinic.Note()));
            session.flush(); // here
        });
    }

    @Cases.Cure
    void batchedInsertsWithASequence() {
        sessions.inTransaction(session -> {
            session.setJdbcBatchSize(10);
            Cases.ids(1, 300).forEach(id -> session.persist(new Clinic.Note()));
        });
    }

    @Cases.Misuse("n_plus_one")
    void latestTwoOfEachPet() {
        sessions.inSession(session -> {
            for (Clinic.Pet pet : pets(session)) {
                var latest = session.createQuery("from Visit where pet = :pet order by id desc", Clinic.Visit.class);
                latest.setParameter("pet", pet).setMaxResults(2).list(); // here
            }
        });
    }

    @Cases.Cure
    void pagesByOffset() {
        sessions.inSession(session -> {
            for (int first = 50; first < 1080; first += 50) {
                session.createQuery("from Visit order by id", Clinic.Visit.class)
                        .setFirstResult(first)
                        .setMaxResults(50)
                        .list();
            }
        });
    }

    private static List<Clinic.Owner> owners(Session session) {
        return session.createQuery("from Owner", Clinic.Owner.class).list();
    }

    private static List<Clinic.Pet> pets(Session session) {
        return session.createQuery("from Pet", Clinic.Pet.class).list();
    }
}
