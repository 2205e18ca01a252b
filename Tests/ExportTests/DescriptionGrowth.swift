import Libretto
import TestSupport

/// Adds operations, statuses, properties, schemas and enum values to a description, at seeded places.
///
/// What is added repeats what is there and often comes first, since that is what would take a name from it.
struct DescriptionGrowth {
    private typealias Members = [(key: String, value: JSON)]

    private let document: JSON
    private var random: SeededGenerator
    private var count = 0

    init(of document: JSON, seed: UInt64) {
        self.document = document
        random = SeededGenerator(seed: seed)
    }

    mutating func grown() -> JSON { grow(document, at: []) }

    private mutating func grow(_ value: JSON, at path: [String]) -> JSON {
        if ["example", "examples", "discriminator"].contains(path.last) { return value }
        if value.kind == .array {
            var elements = value.elements.map { grow($0, at: path + ["[]"]) }
            if path.last == "enum", elements.first?.kind == .string, chance() {
                insert(JSON(newName()), into: &elements)
            }
            return JSON(elements)
        }
        guard value.kind == .object else { return value }
        var members: Members = value.members.map { ($0.key, grow($0.value, at: path + [$0.key])) }
        for member in additions(to: value, at: path) { insert(member, into: &members) }
        return JSON(members: members)
    }

    private mutating func additions(to object: JSON, at path: [String]) -> Members {
        guard let existing = object.members.randomElement(using: &random)?.value else { return [] }
        if path == ["paths"] {
            let reply: JSON = ["responses": ["200": newReply()]]
            return [("/" + newName(), withNewOperationIDs(existing)), ("/" + newName(), ["get": reply])]
        }
        if path == ["components", "schemas"] || path == ["definitions"] { return [(newName(), existing)] }
        if path.count == 4, path[0] == "paths", path[3] == "responses", chance() {
            return ["404", "429", "5XX"].filter { !object[$0].exists }.map { ($0, newReply()) }
        }
        guard path.last == "properties", path.dropLast().last != "properties", chance() else { return [] }
        return [(newName(), existing), (newName(), newObject())]
    }

    private mutating func withNewOperationIDs(_ item: JSON) -> JSON {
        let members = item.members.map { key, operation in
            guard operation["operationId"].exists else { return (key: key, value: operation) }
            let others = operation.members.filter { $0.key != "operationId" }
            return (key: key, value: JSON(members: others + [("operationId", JSON(newName()))]))
        }
        return JSON(members: members)
    }

    private mutating func newReply() -> JSON {
        let schema = newObject()
        return document["swagger"].exists ? ["schema": schema] : ["content": ["application/json": ["schema": schema]]]
    }

    private mutating func newObject() -> JSON {
        ["properties": ["status": ["enum": ["open", JSON(newName())]], "owner": ["properties": ["id": [:]]]]]
    }

    private mutating func insert<Element>(_ element: Element, into list: inout [Element]) {
        list.insert(element, at: chance() ? 0 : Int.random(in: 0...list.count, using: &random))
    }

    private mutating func newName() -> String {
        count += 1
        return "added\(count)"
    }

    private mutating func chance() -> Bool { Bool.random(using: &random) }
}
