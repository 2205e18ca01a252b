/// A tagged union as one would write it without a generator.
enum Event: Codable, Equatable {
    struct Commented: Codable, Equatable {
        let type: String, issue: Int, text: String, createdAt: String
    }

    struct Labelled: Codable, Equatable {
        let type: String, issue: Int, label: Label
    }

    struct Closed: Codable, Equatable {
        let type: String, issue: Int, isLocked: Bool, closedAt: String?
    }

    private enum TagKey: String, CodingKey { case type }

    case commented(Commented)
    case labelled(Labelled)
    case closed(Closed)

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: TagKey.self)
        switch try container.decode(String.self, forKey: .type) {
        case "commented": self = .commented(try Commented(from: decoder))
        case "labelled": self = .labelled(try Labelled(from: decoder))
        case "closed": self = .closed(try Closed(from: decoder))
        default: throw DecodingError.dataCorruptedError(forKey: .type, in: container, debugDescription: "A new type.")
        }
    }

    func encode(to encoder: any Encoder) throws {
        switch self {
        case .commented(let event): try event.encode(to: encoder)
        case .labelled(let event): try event.encode(to: encoder)
        case .closed(let event): try event.encode(to: encoder)
        }
    }

    /// What may have happened to `issue`.
    static func all(of issue: Issue) -> [Event] {
        let comment = Commented(type: "commented", issue: issue.id, text: issue.title, createdAt: issue.createdAt)
        let closing = Closed(type: "closed", issue: issue.id, isLocked: issue.isLocked, closedAt: issue.closedAt)
        let labellings = issue.labels.map { Event.labelled(Labelled(type: "labelled", issue: issue.id, label: $0)) }
        return [.commented(comment), .closed(closing)] + labellings
    }
}
