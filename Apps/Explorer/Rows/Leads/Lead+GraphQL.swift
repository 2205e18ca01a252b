import ExplorerCatalog

extension Lead {
    /// Where an object of a GraphQL reply leads.
    public init(_ link: GraphQLLinks.Link) {
        let values = link.values.map {
            Value(key: .parameter(.argument, $0.name), text: $0.text, evidence: .field, source: "the row")
        }
        let type = link.endpoint.graphQL?.resultTypeName ?? ""
        let summary = [type, link.endpoint.summary].filter { !$0.isEmpty }.joined(separator: "  ")
        self.init(link.endpoint, values: values, relation: link.relation == .itself ? .item : .part, summary: summary)
    }
}
