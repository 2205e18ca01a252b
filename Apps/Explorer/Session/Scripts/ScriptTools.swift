import ExplorerCatalog
import LibrettoPlumbing

/// What Libretto computes for scripts, since it has a validator, a path engine and a digest already.
enum ScriptTools {
    static func validate(_ details: JSON) throws -> JSON {
        // As documents of their own, so that paths start at them.
        let value = try JSON(parsing: details["value"].text())
        let faults = try value.faults(under: JSON(parsing: details["schema"].text()))
        return JSON(faults.map { ["path": JSON($0.path.pointer), "message": JSON($0.message)] as JSON })
    }

    static func query(_ details: JSON) throws -> JSON {
        JSON(try details["value"].values(at: JSONPath(query: details["path"].string ?? "")))
    }

    static func digest(_ details: JSON) throws -> JSON {
        let algorithm = details["algorithm"].string ?? ""
        guard algorithm == "sha256" else { throw ApplicationError("The digest \(algorithm) is not supported.") }
        let data = bytes(ofHex: details["data"].string ?? "")
        let key = details["key"].string.map(bytes)
        return JSON((key.map { SHA256.hmac(of: data, key: $0) } ?? SHA256.digest(of: data)).hexText)
    }

    /// A script file, by its path from the one that imports it.
    static func file(_ details: JSON, importedBy script: Script, of endpoint: Endpoint) throws -> JSON {
        let own: String? = if case .file(let path) = script.place { path } else { nil }
        let folder = (details["from"].string ?? own ?? "").pieces(between: "/").dropLast()
        let written = details["path"].string ?? ""
        let name = [".js", ".mjs"].contains(where: written.hasSuffix) ? written : written + ".js"
        let path = (folder + [name]).filter { $0 != "." }.joined(separator: "/")
        return ["path": JSON(path), "text": JSON(try endpoint.scriptFile(at: path))]
    }

    private static func bytes(ofHex text: String) -> [UInt8] {
        let digits = text.compactMap(\.hexDigitValue)
        return stride(from: 1, to: digits.count, by: 2).map { UInt8(digits[$0 - 1] << 4 | digits[$0]) }
    }
}
