extension Field {
    static let page: Field = Field("page", .integer(1...100_000), "The page to fetch.", default: 1)
    static let cursor: Field = Field("cursor", .text(), "The next_cursor of the previous page.", nullable: true)

    static func pageSize(_ name: String) -> Field { Field(name, .integer(1...500), "Rows on a page.", default: 50) }
}

/// The part of a list that one page holds.
struct Window<Row> {
    let rows: [Row]
    let end: Int
    let total: Int

    init(of all: some Collection<Row>, from start: Int, size: Value) {
        rows = Array(all.dropFirst(start).prefix(size.int ?? 0))
        (end, total) = (start + rows.count, all.count)
    }

    init(of all: some Collection<Row>, page: Value, size: Value) {
        self.init(of: all, from: ((page.int ?? 1) - 1) * (size.int ?? 0), size: size)
    }

    init(of all: some Collection<Row>, cursor: Value, size: Value) throws {
        let text = cursor.string ?? ""
        guard let start = text.isEmpty ? 0 : UInt32(text.dropFirst(4), radix: 36).map({ Int($0 ^ Self.mask) }),
            text.isEmpty || text.hasPrefix("cur_"), start <= all.count
        else { throw Reply.invalid([("cursor", "This did not come from an earlier page.")]) }
        self.init(of: all, from: start, size: size)
    }

    private static var mask: UInt32 { 0x6D2B_79F5 }

    var hasMore: Bool { end < total }
    var nextCursor: Value { hasMore ? "cur_\(String(UInt32(end) ^ Self.mask, radix: 36))" : .null }

    func pageCount(size: Value) -> Int {
        let size = max(1, size.int ?? 1)
        return (total + size - 1) / size
    }
}
