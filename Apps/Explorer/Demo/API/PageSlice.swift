extension SchemaField {
    static let page: SchemaField = SchemaField("page", .integer(1...100_000), "The page to fetch.", default: 1)
    static let cursor: SchemaField = SchemaField(
        "cursor", .text(), "The next_cursor of the previous page.", nullable: true)

    static func pageSize(_ name: String) -> SchemaField {
        SchemaField(name, .integer(1...500), "Rows on a page.", default: 50)
    }
}

/// The part of a list that one page holds.
struct PageSlice<Row> {
    let rows: [Row]
    let end: Int
    let total: Int

    init(of all: some Collection<Row>, from start: Int, size: JSONValue) {
        rows = Array(all.dropFirst(start).prefix(size.int ?? 0))
        end = start + rows.count
        total = all.count
    }

    init(of all: some Collection<Row>, page: JSONValue, size: JSONValue) {
        self.init(of: all, from: ((page.int ?? 1) - 1) * (size.int ?? 0), size: size)
    }

    init(of all: some Collection<Row>, cursor: JSONValue, size: JSONValue) throws {
        guard let start = Self.position(ofCursor: cursor.string ?? ""), start <= all.count else {
            throw DemoResponse.invalid([("cursor", "This did not come from an earlier page.")])
        }
        self.init(of: all, from: start, size: size)
    }

    private static func position(ofCursor text: String) -> Int? {
        if text.isEmpty { return 0 }
        guard text.hasPrefix("cur_"), let masked = UInt32(text.dropFirst(4), radix: 36) else { return nil }
        return Int(masked ^ mask)
    }

    /// Makes a cursor look opaque, as a real API's does.
    private static var mask: UInt32 { 0x6D2B_79F5 }

    var hasMore: Bool { end < total }
    var nextCursor: JSONValue { hasMore ? "cur_\(String(UInt32(end) ^ Self.mask, radix: 36))" : .null }

    func pageCount(size: JSONValue) -> Int {
        let size = max(1, size.int ?? 1)
        return (total + size - 1) / size
    }
}
