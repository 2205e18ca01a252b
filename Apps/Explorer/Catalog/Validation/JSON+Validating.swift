import LibrettoPlumbing

extension JSON {
    /// Where and how it fails a JSON Schema that stands alone.
    /// - Throws: `CatalogError` if a part of the schema cannot be applied.
    public func faults(under schema: JSON) throws -> [(path: JSONPath, message: String)] {
        let rules = SchemaRules()
        let validator = SchemaValidator()
        let root = Node(json: schema, document: "", files: DescriptionFiles(files: ["": schema]))
        withExtendedLifetime(rules) { validator.check(self, against: rules.rule(for: root)) }
        if let gap = validator.log.gaps.first {
            throw CatalogError(.malformed, "The schema cannot be applied at \(gap.node.place(from: "")): \(gap.reason)")
        }
        return validator.log.faults.map { ($0.example, $0.message) }
    }
}
