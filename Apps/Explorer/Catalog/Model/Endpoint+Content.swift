extension Endpoint {
    /// A body in one media type.
    public struct Content: Sendable {
        /// How a body is written, from the easiest to the hardest.
        public enum Kind: Comparable, Sendable {
            case json, form, multipart, other

            init(mediaType: String) {
                let type = HTTPHeaders(["Content-Type": mediaType]).mediaType ?? ""
                switch type {
                case "application/x-www-form-urlencoded": self = .form
                case "multipart/form-data": self = .multipart
                default: self = type.hasSuffix("/json") || type.hasSuffix("+json") ? .json : .other
                }
            }
        }

        /// The media type, such as `application/json`.
        public let mediaType: String
        /// What the body may be.
        public internal(set) var schema: Schema = .any
        /// The description's own example.
        public internal(set) var example: JSON?
        /// The text saved in a Postman request, which is sent unless another is given.
        public internal(set) var preset: String?
        /// How the fields of a form are written, where the description says.
        var encodings: [String: Parameter] = [:]

        /// How the body is written.
        public var kind: Kind { Kind(mediaType: mediaType) }

        /// Text to start editing from: the example, or else a sample of the schema. A form starts empty, since it is
        /// filled in by its fields.
        public var startingText: String {
            if let preset { return preset }
            guard kind == .json else { return kind == .other ? (example ?? schema.example)?.string ?? "" : "" }
            // Descriptions often quote a JSON example as a string.
            let quoted = schema.kind == .string ? nil : example?.string.flatMap { try? JSON(parsing: $0) }
            return (quoted ?? example ?? schema.sample).text(indented: true)
        }
    }

    /// A documented response.
    public struct Response: Sendable {
        /// A code such as `200`, a range such as `4XX`, or `default`.
        public let status: String
        /// What the description says about it.
        public let docs: String
        /// Its bodies, JSON first.
        public let contents: [Content]
        /// The names of its documented headers.
        public let headerNames: [String]

        /// The schema of its JSON body, if it has one.
        public var schema: Schema? { contents.first { $0.kind == .json }?.schema }
    }
}
