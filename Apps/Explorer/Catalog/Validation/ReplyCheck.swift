/// How replies differ from their description. Nothing is listed that the description leaves open.
public struct ReplyCheck: Sendable {
    /// One way in which they differ, at one place in the description.
    public struct Difference: Sendable, CustomStringConvertible {
        /// `status`, `Content-Type`, `body`, or the path of the first value that differs so, such as `$.items[0].id`.
        public let path: String
        /// It quotes no value of the body.
        public let message: String
        /// The part of the description, such as `#/components/schemas/Pet`.
        public let place: String
        /// How many values differ so.
        public internal(set) var count: Int = 1
        /// Tells it from the others at its place.
        let identity: [String]

        /// The count, where that is more than one, and the place.
        public var detail: String { count > 1 ? "\(count) times, \(place)" : place }
        /// All of it, on one line.
        public var description: String { "\(path): \(message) (\(detail))" }
    }

    /// In the order in which they were first met.
    public private(set) var differences: [Difference] = []
    /// What could not be checked, a sentence each.
    public private(set) var gaps: [String] = []
    private var indices: [[String]: Int] = [:]

    /// The check of no reply.
    public init() {}

    /// Whether all was checked, and nothing differs.
    public var passes: Bool { differences.isEmpty && gaps.isEmpty }

    /// Counts a further reply in, such as the next page.
    public mutating func add(_ other: ReplyCheck) {
        for difference in other.differences { add(difference) }
        for gap in other.gaps { add(gap: gap) }
    }

    mutating func add(_ difference: Difference) {
        if let index = indices[difference.identity] {
            differences[index].count += difference.count
        } else {
            indices[difference.identity] = differences.count
            differences.append(difference)
        }
    }

    mutating func add(gap: String) { if !gaps.contains(gap) { gaps.append(gap) } }
}

extension Catalog {
    /// Whether it says what replies are like. A collection has only examples.
    public var describesReplies: Bool { source != nil }

    var isSwagger: Bool { format.hasPrefix("Swagger") }

    /// Holds a reply to its operation's description, in time that is linear in the reply.
    public func check(_ reply: SeenReply) -> ReplyCheck {
        var inspection = ReplyInspection(self)
        inspection.inspect(reply)
        return inspection.check
    }
}
