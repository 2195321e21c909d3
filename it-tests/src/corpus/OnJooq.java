import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.multiset;
import static org.jooq.impl.DSL.select;
import static org.jooq.impl.DSL.table;

import java.util.List;
import org.jooq.BatchBindStep;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;

public final class OnJooq {
    private static final Field<Long> ID = field("id", Long.class);
    private static final Field<Long> PET = field("pet_id", Long.class);

    private final DSLContext sql = DSL.using(Cases.URL);

    public static void main(String[] arguments) throws Exception {
        Cases.createTables();
        Cases.run(new OnJooq());
    }

    @Cases.Misuse("n_plus_one")
    void childrenOfSomeParents() {
        for (long pet : sql.select(ID).from("pet").fetch(ID)) {
            if (pet % 9 == 0) {
                sql.select(ID).from("visit").where(PET.eq(pet)).fetch(); // here
            }
        }
    }

    @Cases.Cure
    void nestedCollection() {
        sql.select(ID, multiset(select(ID).from("visit").where("pet_id = pet.id")))
                .from("pet")
                .fetch();
    }

    @Cases.Misuse("n_plus_one")
    void twoSelectsInOneLoop() {
        for (long id : Cases.ids(1, 20)) {
            sql.select(field("last_insert_date")).from("owner").where(ID.eq(id)).fetch(); // here
            sql.selectCount().from("pet").where("owner_id = ?", id).fetch();
        }
    }

    @Cases.Cure
    void seekToTheNextPage() {
        for (long last = 0; last < 1080; last += 40) {
            sql.select(ID).from("visit").where("state = ?", "paid").orderBy(ID).seek(last).limit(40).fetch();
        }
    }

    @Cases.Misuse("unbatched_writes")
    void twoWritesInOneLoop() {
        for (long id : Cases.ids(1, 25)) {
            sql.insertInto(table("note"), ID, field("text")).values(id, "x").execute(); // here
            sql.update(table("owner")).set(field("name"), "noted").where(ID.eq(id)).execute();
        }
    }

    @Cases.Cure
    void batch() {
        BatchBindStep batch = sql.batch("insert into note (id, text) values (?, ?)");
        Cases.ids(101, 200).forEach(id -> batch.bind(id, "x"));
        batch.execute();
    }

    @Cases.Misuse("unbatched_writes")
    void deleteEach() {
        for (long id : Cases.ids(501, 530)) {
            sql.deleteFrom(table("note")).where(ID.eq(id)).execute(); // here
        }
    }

    @Cases.Cure
    void deleteInChunks() {
        for (long first = 2000; first < 5000; first += 100) {
            sql.deleteFrom(table("note")).where(ID.in(Cases.ids(first, first + 99))).execute();
        }
    }

    @Cases.Misuse("n_plus_one")
    void oneLineThatBuildsAText() {
        for (long id : Cases.ids(1, 30)) {
            String name = List.of("owner", "pet").get((int) id % 2);
            sql.select(ID, field("name")).from(name).where(ID.eq(id)).fetch(); // here
        }
    }

    @Cases.Cure
    void rangesOfKeys() {
        for (long first = 1; first < 1080; first += 90) {
            sql.select(ID).from("visit").where(ID.between(first, first + 89)).fetch();
        }
    }
}
