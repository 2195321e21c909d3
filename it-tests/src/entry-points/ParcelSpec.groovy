class ParcelSpec extends spock.lang.Specification {
    def setup() {
        Parcels.findEach("around", 12)
    }

    def "loops in the application"() {
        expect:
        Parcels.findEach("body", 12)
    }

    def "looks up #id"() {
        expect:
        12.times { Parcels.find("body") } == null

        where:
        id << [1, 2]
    }
}
