/// The fields that the user has chosen for one GraphQL operation.
struct FieldSelection: Record {
    static let version: Int = 1

    enum CodingKeys: String, CodingKey, CaseIterable {
        case api, operation, select
    }

    /// The title of the schema.
    let api: String
    /// Its kind and its name, as in `QUERY parts`.
    let operation: String
    /// As `--select` takes it.
    let select: String
}

extension Storage {
    /// The fields that are remembered for an operation, or nothing.
    public func selection(of operation: String, in api: String) throws -> String {
        try selectionFile.load().first { $0.api == api && $0.operation == operation }?.select ?? ""
    }

    /// Remembers them. An empty selection is forgotten.
    public func save(selection: String, of operation: String, in api: String) throws {
        try selectionFile.update { all in
            all.removeAll { $0.api == api && $0.operation == operation }
            if !selection.isEmpty { all.append(FieldSelection(api: api, operation: operation, select: selection)) }
        }
    }

    private var selectionFile: RecordFile<FieldSelection> {
        get throws { try file("selections", "XDG_STATE_HOME", ".local/state") }
    }
}
