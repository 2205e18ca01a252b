extension Endpoint {
    /// Where a value goes in a request.
    public enum Place: String, Sendable {
        case path, query, header, cookie
        /// The whole query as one value, as OpenAPI 3.2 allows.
        case querystring
        /// A Postman variable, which replaces `{{name}}` in the other values and in the body.
        case variable
        /// A member of the body. Only a `Field` has this place.
        case body
    }

    /// How a list or an object is spelled, by the names that OpenAPI gives.
    public enum Style: String, Sendable {
        case simple, label, matrix, form, cookie, spaceDelimited, pipeDelimited, deepObject
        /// Swagger's `tsv`.
        case tabDelimited
    }

    /// A value that an endpoint takes outside its body.
    public struct Parameter: Sendable {
        /// The name on the wire.
        public let name: String
        /// Where it goes.
        public let place: Place
        /// What it may be.
        public internal(set) var schema: Schema = .any
        /// What the description says about it.
        public internal(set) var docs: String = ""
        /// Whether a request cannot be built without it.
        public internal(set) var isRequired: Bool
        /// Whether the description advises against it.
        public internal(set) var isDeprecated: Bool = false
        /// How a list or an object is spelled.
        public internal(set) var style: Style
        /// Whether each element or member stands as a value of its own.
        public internal(set) var explodes: Bool
        /// Whether characters such as `/` and `:` are sent unescaped.
        public internal(set) var allowsReserved: Bool = false
        /// The media type that the value is written in, where that takes the place of a style.
        public internal(set) var mediaType: String?
        /// A value from the description, to show. It is never sent unasked.
        public internal(set) var example: JSON?
        /// The values saved in a Postman request, which are sent unless others are given.
        public internal(set) var presets: [String] = []

        init(name: String, place: Place) {
            self.name = name
            self.place = place
            isRequired = place == .path
            style = place == .path || place == .header ? .simple : .form
            explodes = style == .form
        }
    }
}
