import io.kotest.core.spec.style.DescribeSpec

class KotlinSpec : DescribeSpec({
    beforeEach { Parcels.findEach("shared", 12) }

    describe("parcels") {
        Parcels.find("body")
        it("loops") { Parcels.findEach("body", 12) }
        it("repeats") { repeat(12) { Parcels.find("body") } }
    }
})
