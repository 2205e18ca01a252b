import LibrettoPlumbing

/// What the environment files beside a `.http` file give: `$shared`, under the environment that was chosen.
struct HTTPFileEnvironments {
    private typealias Value = TemplateVariables.Value

    /// What the files say under one name.
    private struct Layer {
        var values: [String: Value] = [:]
        /// In the order written. One with no value is switched off.
        var headers: [(name: String, value: Value?)] = []

        mutating func add(_ json: JSON, source: TemplateVariables.Source, isSecret: Bool) {
            let value = { (text: String) in Value(Template(saved: text), source: source, isSecret: isSecret) }
            for (name, text) in HTTPFileEnvironments.leaves(of: json) { values[name] = text.map(value) }
            for (name, header) in json[HTTPFileEnvironments.headersKey].members {
                headers.append((name, header == false ? nil : header.scalarText.map(value)))
            }
        }
    }

    /// The later wins. The last two are not meant to be committed, so their values are secrets.
    static let fileNames: [String] = [
        "http-client.env.json", "http-client.private.env.json", "http-client.env.json.user",
    ]
    private static let headersKey: String = "$default_headers"
    /// A longer name is none that a request spells, and would be copied for each value below it.
    private static let maxNameLength: Int = 256

    /// The environments that the files have.
    private(set) var names: [String] = []
    private(set) var variables: TemplateVariables = TemplateVariables()
    /// Those of `$default_headers`. Each value is a variable, so that it keeps its source and its secrecy.
    private(set) var headers: [HTTPFileHead.Header] = []

    /// - Parameter file: Gives the place of one of `fileNames`, if it is there.
    init(choosing name: String?, file: (String) -> URL?) throws {
        var shared = Layer()
        var own = Layer()
        for (index, fileName) in Self.fileNames.enumerated() {
            guard let json = try file(fileName).map({ try Self.read($0, isChosenFrom: name != nil) }) else { continue }
            names += json.keys.filter { !$0.hasPrefix("$") }
            shared.add(json["$shared"], source: .file, isSecret: index > 0)
            if let name { own.add(json[name], source: .environment, isSecret: index > 0) }
        }
        for (key, value) in shared.values { own.values["$shared " + key] = value }
        let winning = (shared.headers + own.headers).reversed().unique { $0.name.lowercased() }.reversed()
        for case (let header, let value?) in winning {
            let variable = Self.headersKey + "." + header
            let (scheme, rest) = Self.cutAfterScheme(value.template.text, of: header)
            own.values[variable] = Value(Template(saved: rest), source: value.source, isSecret: value.isSecret)
            headers.append((header, scheme + "{{\(variable)}}"))
        }
        variables = TemplateVariables(shared.values).overridden(by: TemplateVariables(own.values))
    }

    /// The first word of a login says whether the rest is still to be encoded.
    private static func cutAfterScheme(_ value: String, of header: String) -> (scheme: String, rest: String) {
        guard header.equalsIgnoringASCIICase("Authorization"), case (let word, let rest?) = value.cut(at: " "),
            word.utf8.allSatisfy(\.isLetter)
        else { return ("", value) }
        return (word + " ", rest)
    }

    /// Each value under a name such as `shop.urls[0]`. A member that has such a name itself comes later, and so wins.
    private static func leaves(of environment: JSON) -> [(name: String, text: String?)] {
        var level: [(name: String, json: JSON)] = environment.members.map { ($0.key, $0.value) }
        var leaves: [(name: String, text: String?)] = []
        while !level.isEmpty {
            leaves += level.reversed().map { ($0.name, $0.json.scalarText) }
            level = level.filter { $0.name.utf8.count < maxNameLength }.flatMap(children)
        }
        return leaves.reversed()
    }

    private static func children(named name: String, of json: JSON) -> [(name: String, json: JSON)] {
        guard json.kind == .array else { return json.members.map { (name + "." + $0.key, $0.value) } }
        return json.elements.enumerated().map { ("\(name)[\($0.offset)]", $0.element) }
    }

    private static func read(_ file: URL, isChosenFrom: Bool) throws -> JSON {
        let data = try DocumentText.utf8(HTTPFileReader.read(file, named: file.path))
        let text = JSONTokens.blankingComments(in: String(decoding: data, as: UTF8.self))
        if text.trimmed.isEmpty || !(isChosenFrom || text.containsBytes(of: "$shared")) { return [:] }
        do {
            let json = try JSON(parsing: text)
            if json.kind == .object { return json }
        } catch DecodingError.dataCorrupted(let context) {
            throw CatalogError(.malformed, "\(file.path): \(context.debugDescription)")
        }
        throw CatalogError(.malformed, "\(file.path) is not a JSON object of environments.")
    }
}
