import LibrettoPlumbing

/// The kinds of description that can be read.
enum DescriptionFormat {
    case openAPI, swagger, postman

    init(of json: JSON) throws {
        func refusal(_ what: String) -> CatalogError {
            CatalogError(.notADescription, "\(what) Libretto reads OpenAPI 3, Swagger 2 and Postman 2.0 and 2.1.")
        }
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
        } else {
            throw refusal("This is not an API description: it has no \"openapi\", \"swagger\" or Postman \"info\".")
        }
    }

    static func isClaimed(by data: Data) -> Bool {
        guard let text = try? DocumentText.utf8(data) else { return false }
        guard DocumentText.opensLikeJSON(text) else { return hasVersionLine(text) }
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
        return isCollection(json) || isCollection(json["collection"])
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
