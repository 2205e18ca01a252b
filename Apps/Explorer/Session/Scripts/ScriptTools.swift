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

    private static func bytes(ofHex text: String) -> [UInt8] {
        let digits = text.compactMap(\.hexDigitValue)
        return stride(from: 1, to: digits.count, by: 2).map { UInt8(digits[$0 - 1] << 4 | digits[$0]) }
    }
}
