// The part of a round-trip program that is the same for every package. The rest is a table of its types.
import Libretto

/// Prints what each line of standard input encodes back to. A line is a position in `types`, a tab and JSON.
func runRoundTrips(of types: [any (Codable & Equatable).Type]) {
    while let line = readLine() {
        let pieces = line.split(separator: "\t", maxSplits: 1)
        do {
            let type = types[Int(pieces[0]) ?? -1]
            let result = try roundTrip(type, Data(pieces[1].utf8))
            print(result.text())
        } catch {
            print(JSON(members: [("error", JSON("\(error)"))]).text())
        }
    }
}

private func roundTrip<Value: Codable & Equatable>(_ type: Value.Type, _ data: Data) throws -> JSON {
    let value = try FastJSONParser().decode(type, from: data)
    let encoded = try JSONEncoder().encode(value)
    guard try FoundationJSONParser().decode(type, from: encoded) == value else {
        throw InvalidRequest("Foundation's parser reads another value.")
    }
    return JSON(members: [("value", try JSON(parsing: encoded)), ("isUnknown", JSON(hasUnknownCase(value)))])
}

private func hasUnknownCase(_ value: Any) -> Bool {
    let mirror = Mirror(reflecting: value)
    return mirror.children.contains {
        (mirror.displayStyle == .enum && $0.label == "unknown") || hasUnknownCase($0.value)
    }
}
