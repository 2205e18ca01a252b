/// How a reply that keeps coming is cut into records.
public enum StreamFormat: Sendable {
    /// Server-sent events.
    case events
    /// A JSON value on each line.
    case jsonLines

    /// The media type of server-sent events.
    public static let eventsMediaType: String = "text/event-stream"

    /// The media types of both formats. JSON Lines has no registered one, so servers use several.
    public static let mediaTypes: Set<String> = [
        eventsMediaType, "application/x-ndjson", "application/ndjson", "application/jsonl", "application/x-jsonl",
        "application/jsonlines", "application/x-jsonlines", "application/stream+json",
    ]

    /// `mediaType` is in lower case and has no parameters.
    public init?(mediaType: String?) {
        guard let mediaType, Self.mediaTypes.contains(mediaType) else { return nil }
        self = mediaType == Self.eventsMediaType ? .events : .jsonLines
    }

    /// What one record is called.
    public var noun: String { self == .events ? "event" : "line" }
}
