extension TemplateVariables {
    /// Reads an environment or the globals, as Postman exports them.
    /// - Throws: `CatalogError`, which never quotes a value.
    public init(postmanEnvironmentAt path: String) throws {
        let limits = DescriptionLimits()
        let data = try LocalFile.read(URL(filePath: path), limits: limits, allowsPipes: true)
        guard let json = try? DocumentText.parse(data, limits: limits).json else {
            throw CatalogError(.malformed, "\(path) is not a Postman environment: it is not valid JSON.")
        }
        let values = (json["environment"].present ?? json)["values"]
        guard values.kind == .array else {
            throw CatalogError(.notADescription, "\(path) is not a Postman environment: it has no list of \"values\".")
        }
        self.init(postman: values, source: .environment)
    }

    /// Of two values of one name, the later wins.
    init(postman list: JSON, source: Source = .file) {
        var values: [String: Value] = [:]
        for variable in list.elements
        where !variable["disabled"].isTrue && (variable["enabled"].present?.isTrue ?? true) {
            guard let name = variable["key"].scalarText ?? variable["id"].scalarText else { continue }
            let text = variable["value"].present?.typedText ?? ""
            let isSecret = variable["type"].string == "secret" || variable["secret"].isTrue
            values[name] = Value(Template(saved: text), source: source, isSecret: isSecret)
        }
        self.init(values)
    }
}
