import ExplorerSession
import Libretto
import LibrettoPlumbing

extension RouteCode {
    /// Declares what a call to a plain URL sends. Its credentials go to `client`, and the rest become properties and
    /// constants.
    mutating func describe(
        _ call: PreparedCall, client: inout ClientCode, variables: inout SecretVariables, models: inout Models
    ) throws {
        let request = try call.requestWithKeys()
        let address = AddressParts(request.url)
        var seen: Set<String> = ["content-length"]
        // In the order written, which decides how variables of the same name are numbered.
        let names = call.request.headers.map(\.name) + request.headers.map(\.name) + ["Authorization"]
        for name in names where seen.insert(name.lowercased()).inserted {
            if name.equalsIgnoringASCIICase("Authorization") {
                if let authorization = call.authorization { client.add(authorization, variables: &variables) }
                continue
            }
            let value = request.headers.values(for: name).joined(separator: name.lowercased() == "cookie" ? "; " : ", ")
            if variables.secrets.isSecret(value, named: name, in: .header) {
                client.add(variables.variable(for: name, holding: value), key: name, in: .header)
            } else {
                headers.entries.append((name, value.literal))
            }
        }
        let pairs = client.takeSecrets(from: address, variables: &variables)
        for (key, values) in Self.grouped(pairs) {
            let literals = values.map(\.literal).joined(separator: ", ")
            let property =
                values.count == 1
                ? addProperty(key, .string, suffix: "Parameter", initial: literals)
                : addProperty(key, .array(.string), suffix: "Parameter", initial: "[\(literals)]")
            query.entries.append((key, property))
        }
        let valueless = pairs.filter { $0.value == nil && !$0.written.isEmpty }.map(\.written).joined(separator: "&")
        let fixedQuery = variables.pieces(of: valueless.isEmpty ? "" : "?" + valueless)
        path = Self.pathLiteral(variables.pieces(ofPath: address.path) + fixedQuery, variables: &variables)
        if let body = request.body { try add(body, type: request.headers.mediaType, models: &models) }
    }

    /// `RoutePath` escapes what is put into it, so each secret is read as it is.
    private static func pathLiteral(_ pieces: [SecretVariables.Piece], variables: inout SecretVariables) -> String {
        pieces.map { piece in
            switch piece {
            case .text(let text): return text.escapedForLiteral
            case .secret(let secret, _):
                let variable = variables.variable(for: secret.name, holding: secret.value)
                return "\\(ProcessInfo.processInfo.environment[\(variable.literal)] ?? \"\")"
            }
        }.joined()
    }

    private mutating func add(_ body: RequestBody, type: String?, models: inout Models) throws {
        guard let text = body.data.flatMap({ String(validating: $0, as: UTF8.self) }) else {
            guard body.pieces.count == 1, body.isReplayable else {
                throw ExportError("This body is a stream, which code cannot repeat. Send it from a file.")
            }
            let sample = body.pieces[0].file.map { JSON($0.path) }
            return addBody(.file, sample: sample, encoding: "RawEncoding()", models: models)
        }
        let isLabelledForm = type == "application/x-www-form-urlencoded"
        let pairs = isLabelledForm ? AddressParts.pairs(in: text) : []
        if let json = try? JSON(parsing: text), json.kind == .object || json.kind == .array {
            let shape = models.shape(inferredFrom: [json], named: name + " Body", as: .request)
            addBody(shape, sample: json, encoding: isLabelledForm ? "JSONEncoding()" : jsonEncoding, models: models)
        } else if isLabelledForm, pairs.allSatisfy({ $0.value != nil }) {
            for (key, values) in Self.grouped(pairs) {
                let sample = values.count == 1 ? JSON(values[0]) : JSON(values.map { JSON($0) })
                let shape: Shape = values.count == 1 ? .string : .array(.string)
                form.entries.append((key, addProperty(key, shape, suffix: "Field", sample: sample)))
            }
            settings.append("let encoding = FormEncoding()")
        } else {
            addBody(.data, sample: JSON(text), encoding: nil, models: models)
        }
    }

    private static func grouped(_ pairs: [AddressParts.Pair]) -> [(key: String, values: [String])] {
        let values = Dictionary(grouping: pairs, by: \.name).mapValues { $0.compactMap(\.value) }
        var seen: Set<String> = []
        return pairs.filter { $0.value != nil && seen.insert($0.name).inserted }.map {
            ($0.name, values[$0.name] ?? [])
        }
    }
}
