/// Texts to look for, all in one pass.
struct Needles: Sendable {
    /// By first byte, longest first.
    private var buckets: [[[UInt8]]] = Array(repeating: [], count: 256)

    init(_ texts: some Sequence<String>) {
        // Not a set of strings, which would take two spellings of one accent for the same text.
        for bytes in Set(texts.map { Array($0.utf8) }).sorted(by: { $0.count > $1.count }) {
            if let first = bytes.first { buckets[Int(first)].append(bytes) }
        }
    }

    func occur(in bytes: [UInt8]) -> Bool { bytes.indices.contains { length(in: bytes, at: $0) > 0 } }

    /// The text with `mask` for each occurrence. Overlapping ones share a mask, so that no piece of either is left.
    func replace(in text: String, with mask: String) -> String {
        let bytes = Array(text.utf8)
        var result: [UInt8] = []
        var covered = 0
        var index = 0
        while index < bytes.count {
            let length = length(in: bytes, at: index)
            if length > 0 {
                if index >= covered { result += bytes[covered..<index] + mask.utf8 }
                covered = max(covered, index + length)
            }
            index += 1
        }
        return covered == 0 ? text : String(decoding: result + bytes[covered...], as: UTF8.self)
    }

    private func length(in bytes: [UInt8], at index: Int) -> Int {
        let bucket = buckets[Int(bytes[index])]
        if bucket.isEmpty { return 0 }
        return bucket.first { bytes[index...].starts(with: $0) }?.count ?? 0
    }
}
