import ExplorerCatalog
import Libretto

extension RequestDraft {
    /// The operation's parameters, as hints for `StandardPaging.automatic(parameters:)`.
    public var pageParameters: [PageParameter] {
        fields.map(\.parameter).compactMap {
            switch $0.place {
            case .query: .query($0.name)
            case .header: .header($0.name)
            case .body: .body(JSONPath(components: [$0.name]))
            default: nil
            }
        }
    }
}
