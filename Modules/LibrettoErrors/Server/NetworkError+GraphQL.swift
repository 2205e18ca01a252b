import LibrettoCore
import LibrettoDecoding
import LibrettoPlumbing

extension NetworkError {
    /// One entry of the `errors` in a GraphQL reply.
    public struct GraphQLError: Hashable, Sendable, CustomStringConvertible {
        /// The server's words, with the call's secrets redacted.
        public let message: String
        /// The field of `data` that failed, such as `parts.2.price`. It is `nil` for a fault of the whole request.
        public let path: JSONPath?
        /// `extensions.code`, such as `FORBIDDEN`, where the server sends one.
        public let code: String?

        /// The path and the message.
        public var description: String { path.map { "\($0): \(message)" } ?? message }
    }

    /// The `errors` of a GraphQL reply, whatever its status. It is empty for any other reply.
    public var graphQLErrors: [GraphQLError] {
        guard let entries = response?.graphQLErrorEntries, !entries.isEmpty else { return [] }
        let redactor = complaintRedactor
        return entries.map { entry in
            let steps = entry["path"].elements.compactMap { $0.string ?? $0.numberText }
            return GraphQLError(
                message: redactor.text(entry["message"].string ?? entry.string ?? entry.text()).printable,
                path: steps.isEmpty ? nil : JSONPath(components: steps.map { redactor.text($0).printable }),
                code: entry["extensions"]["code"].string.map { redactor.text($0).printable })
        }
    }
}

extension NetworkResponse {
    /// The error that the `errors` of a GraphQL reply stand for, or `nil` if it has none.
    package var graphQLFailure: NetworkError? {
        let count = graphQLErrorEntries.count
        guard count > 0 else { return nil }
        let amount = count == 1 ? "a GraphQL error" : "\(count) GraphQL errors"
        return NetworkError(.rejected, "The reply has \(amount).", response: self)
    }

    fileprivate var graphQLErrorEntries: [JSON] {
        // Most replies have none, and need not be parsed twice.
        guard body.withUnsafeBytes({ $0.firstOffset(of: "\"errors\"") }) != nil,
            let errors = (try? JSON(parsing: body))?["errors"]
        else { return [] }
        return errors.array ?? (errors.exists && !errors.isNull ? [errors] : [])
    }
}
