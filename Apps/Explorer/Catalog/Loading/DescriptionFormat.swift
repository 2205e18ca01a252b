import LibrettoPlumbing

/// The kinds of description that can be read.
enum DescriptionFormat {
    case openAPI, swagger, postman, graphQL

    init(of json: JSON, text: Data) throws {
        let refusal = Self.refusal(saying:)
        if let version = json["openapi"].scalarText {
            guard version.cut(at: ".").head == "3" else { throw refusal("This is OpenAPI \(version.prefix(20)).") }
            self = .openAPI
        } else if let version = json["swagger"].scalarText ?? json["swaggerVersion"].scalarText {
            guard version.cut(at: ".").head == "2" else { throw refusal("This is Swagger \(version.prefix(20)).") }
            self = .swagger
        } else if Self.isCollection(json) || Self.isCollection(json["collection"]) {
            self = .postman
        } else if json["requests"].kind == .array, json["order"].exists {
            throw refusal("This is a Postman 1 collection.")
        } else if let version = json["asyncapi"].scalarText {
            throw refusal("This is AsyncAPI \(version.prefix(20)).")
        } else if (json["environment"].present ?? json)["values"].kind == .array,
            json["_postman_variable_scope"].exists || json["environment"].exists || json["values"][0]["key"].exists
        {
            throw CatalogError(
                .notADescription, "This is a Postman environment. Name its collection, and give this file with --env.")
        } else if let name = Self.otherFormat(of: json) {
            throw refusal("This is \(name).")
        } else {
            let none = "This is not an API description: it has no \"openapi\", \"swagger\" or Postman \"info\"."
            throw Self.refusal(ofText: text) ?? refusal(none)
        }
    }

    /// Names a format that is neither JSON nor YAML, or is known by its first line.
    static func refusal(ofText data: Data) -> CatalogError? {
        let start = String(decoding: data.prefix(4000), as: UTF8.self).trimmed
        let openings = [
            ("meta {", "a Bruno file"), ("vars {", "a Bruno environment"), ("vars:secret [", "a Bruno environment"),
            ("#%RAML", "RAML"), ("FORMAT: 1A", "API Blueprint"),
        ]
        let firstLine = start.split(whereSeparator: \.isNewline).first { !$0.hasPrefix("#") } ?? ""
        if ["GET ", "POST ", "PUT ", "PATCH ", "DELETE ", "HEAD ", "OPTIONS "].contains(where: firstLine.hasPrefix) {
            return refusal(saying: "This is a Hurl file, or a .http file under another name.")
        }
        return openings.first { start.hasPrefix($0.0) }.map { refusal(saying: "This is \($0.1).") }
    }

    /// Names a collection that is kept as a folder.
    static func refusal(ofFolder path: String) -> CatalogError? {
        let isBruno = ["bruno.json", "opencollection.yml"].contains { access(path + "/" + $0, F_OK) == 0 }
        return isBruno ? refusal(saying: "\(path) is a Bruno collection.") : nil
    }

    private static func refusal(saying what: String) -> CatalogError {
        CatalogError(.notADescription, "\(what) Libretto reads OpenAPI 3, Swagger 2, GraphQL and Postman 2.0 and 2.1.")
    }

    private static func otherFormat(of json: JSON) -> String? {
        if json["log"]["entries"].kind == .array { return "a HAR file, a record of a browser's traffic" }
        if json["__export_format"].exists || json["_type"] == "export"
            || json["type"].typedText.contains("insomnia.rest")
        {
            return "an Insomnia export"
        }
        let isBrunoExport = json["items"].kind == .array && json["version"].exists && json["name"].exists
        let isBrunoFolder = json["type"] == "collection" && json["version"].exists
        return isBrunoExport || isBrunoFolder || json["brunoConfig"].exists || json["opencollection"].exists
            ? "a Bruno collection" : nil
    }

    static func isClaimed(by data: Data) -> Bool {
        guard let text = try? DocumentText.utf8(data) else { return false }
        guard DocumentText.opensLikeJSON(text) else { return hasVersionLine(text) || SDLReader.opens(text) }
        guard text.first(where: { $0 > UInt8(ascii: " ") }) == UInt8(ascii: "{") else { return false }
        guard let json = try? JSON(parsing: text) else {
            let start = String(decoding: text.prefix(200), as: UTF8.self)
            return ["\"openapi\"", "\"swagger\"", "\"_postman_id\""].contains { start.contains($0) }
        }
        return isClaimed(by: json)
    }

    static func isClaimed(by json: JSON) -> Bool {
        // An API's index may link to its description under one of these keys.
        let version = (json["openapi"].present ?? json["swagger"].present ?? json["swaggerVersion"]).scalarText
        let hasParts = ["info", "paths", "components", "webhooks", "apis"].contains { json[$0].exists }
        if let first = version?.first, first.isNumber, hasParts { return true }
        return isCollection(json) || isCollection(json["collection"]) || GraphQLIntrospection.holdsSchema(json)
    }

    private static func isCollection(_ json: JSON) -> Bool {
        let info = json["info"]
        if info["_postman_id"].exists { return true }
        if let schema = info["schema"].string, schema.contains("postman") { return true }
        return info["name"].exists && json["item"].elements.contains { $0["request"].exists || $0["item"].exists }
    }

    /// Whether a line of YAML starts with `openapi:` or `swagger:` and a number.
    private static func hasVersionLine(_ text: Data) -> Bool {
        let ignored: Set<UInt8> = Set(" \t\"'{".utf8)
        var rest = [UInt8](text)[...]
        while !rest.isEmpty {
            let line = rest.prefix { $0 != UInt8(ascii: "\n") && $0 != UInt8(ascii: "\r") }
            rest = rest.dropFirst(line.count + 1)
            guard line.prefix(16).contains(UInt8(ascii: ":")) else { continue }
            let start: [UInt8] = line.prefix(40).filter { !ignored.contains($0) }
            let isVersion = ["openapi:", "swagger:"].contains { start.starts(with: $0.utf8) }
            if isVersion, start.count > 8, start[8].isDigit { return true }
        }
        return false
    }
}
