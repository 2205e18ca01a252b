import Foundation
import LibrettoCore
import Testing

private enum Status: Encodable { case archived, open }

private struct Filter: Encodable {
    var itemStatus = Status.archived
    var createdAt = Date(timeIntervalSince1970: 1_700_000_000)
    var extraFields = ["keepThis": [Status.open]]
}

private struct Changes: Codable, Equatable {
    var name: PatchField<String> = .absent
    var boss: PatchField<Int> = .absent
    var age: PatchField<Int> = .absent
}

private func query(_ value: Any, _ style: QueryStyle = QueryStyle()) throws -> String {
    try style.pairs(of: RouteParameters(value)).map { "\($0.name)=\($0.value)" }.joined(separator: "&")
}

struct ParameterSpellingTests {
    @Test func aCaseWithoutARawValueGoesInAQueryByItsName() throws {
        #expect(try query(["status": Status.archived]) == "status=archived")
        #expect(try query(Filter()) == "itemStatus=archived&createdAt=2023-11-14T22:13:20Z&extraFields[keepThis]=open")
        #expect(refusal { try query(Status.open) }.contains("have no names"))
    }

    @Test func suchACaseKeepsItsJSONWhenTheParametersAreEdited() throws {
        var parameters = RouteParameters(Filter())
        parameters["createdAt"] = nil
        parameters["extraFields"] = nil
        #expect(try JSONEncoder().encode(parameters) == Data(#"{"itemStatus":{"archived":{}}}"#.utf8))
    }

    @Test func aKeyStyleRenamesPropertiesAndLeavesDatesAndDictionaryKeys() throws {
        let snake = try query(Filter(), QueryStyle(keys: .snakeCase))
        #expect(snake == "item_status=archived&created_at=2023-11-14T22:13:20Z&extra_fields[keepThis]=open")
        #expect(try query(Changes(age: .value(1)), QueryStyle(keys: .custom { $0.uppercased() })) == "AGE=1")
        let body = try build(Carrying(parameters: Filter(), encoding: JSONEncoding(keys: .snakeCase))).text
        #expect(body?.hasPrefix(#"{"created_at":"2023-11-14T22:13:20Z","extra_fields":{"keepThis":"#) == true)
    }

    @Test func aPatchFieldTellsNullFromAbsent() throws {
        let changes = Changes(name: .value("Ada"), boss: .null)
        let fields: [String: Any] = ["name": changes.name, "boss": changes.boss, "age": changes.age]
        let json = #"{"boss":null,"name":"Ada"}"#
        for value: Any in [changes, fields] { #expect(try build(Carrying(parameters: value)).text == json) }
        #expect(try JSONDecoder().decode(Changes.self, from: Data(json.utf8)) == changes)
        struct Nested: Encodable {
            let optional: PatchField<Int>? = .absent
            let table: [String: PatchField<Int>] = ["a": .absent, "b": .null]
        }
        #expect(try build(Carrying(parameters: Nested())).text == #"{"table":{"b":null}}"#)
        #expect(throws: EncodingError.self) { try build(Carrying(parameters: [changes.age])) }
    }

    @Test func theOuterNilOfADoubleOptionalIsLeftOut() throws {
        let typed: [String: String??] = ["absent": String??.none, "null": .some(nil), "set": "a"]
        let loose: [String: any Sendable] = ["absent": String??.none, "null": String??.some(nil), "set": "a"]
        for value: Any in [typed, loose] {
            #expect(try build(Carrying(parameters: value)).text == #"{"null":null,"set":"a"}"#)
        }
    }

    @Test func onlyADictionaryOfDescribableValuesSendsDescriptions() throws {
        struct Version: CustomStringConvertible { let description = "1.2" }
        let described: [String: any CustomStringConvertible] = ["page": 2, "version": Version()]
        #expect(try query(described) == "page=2&version=1.2")
        #expect(refusal { try query(["version": Version()] as [String: Any]) }.contains("not Encodable"))
    }
}
