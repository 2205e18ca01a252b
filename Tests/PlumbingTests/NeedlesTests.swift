import LibrettoPlumbing
import TestSupport
import Testing

struct NeedlesTests {
    @Test(arguments: 0..<10 as Range<UInt64>)
    func needlesThatGrowMaskWhatAllAtOnceDo(seed: UInt64) {
        var random = SeededGenerator(seed: seed)
        func word(_ length: Int) -> String {
            String((0..<length).compactMap { _ in "abcd".randomElement(using: &random) })
        }
        var growing = Needles.Growing()
        var all: [String] = []
        for step in 0..<40 {
            let added = (0..<step % 4).map { word(3 + $0) }
            growing.add(added)
            all += added
            let text = word(60)
            #expect(growing.replace(in: text, with: "*") == Needles(all).replace(in: text, with: "*"))
        }
    }
}
