/// Why a plan cannot be rendered. It never quotes a value, which could be a secret.
public enum RenderFault: Error, Hashable, CustomStringConvertible {
    /// What is wrong with `{{name}}`, as the end of a sentence.
    case variable(String, predicate: String)
    /// `${NAME}` is unset or empty.
    case environment(String)
    case address(String)
    case request(String)

    /// The predicate of a variable that has no value, where no more is known.
    public static let required: String = "is required"

    /// A sentence or two.
    public var description: String {
        switch self {
        case .variable(let name, let predicate): "The variable '\(name)' \(predicate)."
        case .environment(let name): "The environment variable \(name) is not set. Export it and start libretto again."
        case .address(let message), .request(let message): message
        }
    }
}
