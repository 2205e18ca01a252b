import ExplorerCatalog
import Foundation
import TestSupport
import Testing

private func posting(_ type: String, _ media: String, required: Bool = true) throws -> Endpoint {
    try endpoint("post /x", "requestBody: {required: \(required), content: {'\(type)': {\(media)}}}")
}

private let pet = """
    schema: {required: [id, name], properties: {id: {readOnly: true}, name: {type: string}, \
    age: {type: integer, nullable: true}, tags: {type: array, items: {type: integer}}, \
    home: {properties: {city: {type: string}, floor: {type: integer}}}, pin: {type: string, format: password}}}
    """
private let json = "application/json"
private let form = "application/x-www-form-urlencoded"

struct BodyTests {
    @Test func valuesTakeTheTypesOfTheirFields() throws {
        let request = try posting(json, pet).request("name=7", "age=null", "tags=1,2", "home.city=0", "home[floor]=3")
        #expect(request.bodyText == #"{"name":"7","age":null,"tags":[1,2],"home":{"city":"0","floor":3}}"#)
        #expect(request.headers["Content-Type"] == json)
    }

    @Test func bodyTextIsSentExactlyUnlessValuesAreSetInIt() throws {
        let text = "{ \"name\": \"a\", \"home\": {\"city\": \"b\"}, \"n\": 1.0 }\n"
        #expect(try posting(json, pet).request(body: text).bodyText == text)
        let edited = try posting(json, pet).request("home.floor=2", "body.extra=[true]", body: text)
        #expect(edited.bodyText == #"{"name":"a","home":{"city":"b","floor":2},"n":1.0,"extra":[true]}"#)
    }

    @Test func faultsInTheBodyAreNamed() throws {
        let endpoint = try posting(json, pet)
        #expect(try endpoint.refusal() == ["The body field 'name' is required."])
        #expect(try endpoint.refusal(body: "{}") == ["The body field 'name' is required."])
        #expect(
            try endpoint.refusal("age=old") == [
                "The body field 'name' is required.", "The body field 'age' must be an integer.",
            ])
        #expect(try endpoint.refusal("name=a", "tags=1,b")[0].contains("each value is an integer"))
        #expect(try endpoint.refusal(body: "{\n name}")[0].contains("line 2"))
        #expect(try endpoint.refusal("name=a", body: "[]")[0].contains("'name' cannot be set"))
        #expect(try posting(json, "schema: {type: array}").refusal()[0].contains("body of type application/json"))
        #expect(try posting(json, "").refusal("a=1")[0].contains("write body.a"))
        #expect(
            try posting(json, "schema: {additionalProperties: false}").refusal("body.a=1")[0].contains("no parameter"))
    }

    @Test func anOptionalBodyIsLeftOutUntilItIsBegun() throws {
        let endpoint = try posting(json, pet, required: false)
        #expect(try endpoint.request().body == nil && endpoint.request().headers["Content-Type"] == nil)
        #expect(try endpoint.refusal("age=1") == ["The body field 'name' is required."])
    }

    @Test func aNameThatAParameterHasIsReachedThroughBody() throws {
        let endpoint = try endpoint("put /{name}", "requestBody: {content: {'*/*': {\(pet)}}}")
        let request = try endpoint.request("name=old", "body.name=new")
        #expect(request.target == "/old" && request.bodyText == #"{"name":"new"}"#)
        #expect(request.headers["Content-Type"] == json)
    }

    @Test func theFieldsOfEveryAlternativeAreOffered() throws {
        let options =
            "{required: [a], properties: {kind: {const: x}, a: {}}}, {properties: {kind: {const: y}, b: {type: string}}}"
        #expect(
            try posting(json, "schema: {oneOf: [\(options)]}").request("kind=y", "b=1").bodyText
                == #"{"kind":"y","b":"1"}"#)
    }

    @Test func formsFollowTheirEncodings() throws {
        let plain = try posting(form, pet).request("name=a b+c", "tags=1,2", "home.floor=3")
        #expect(plain.bodyText == "name=a%20b%2Bc&tags=1&tags=2&home=%7B%22floor%22%3A3%7D")
        let styled = try posting(form, pet + ", encoding: {home: {style: deepObject}, tags: {explode: false}}")
        #expect(
            try styled.request("name=a", "tags=1,2", "home.floor=3").bodyText == "name=a&tags=1,2&home%5Bfloor%5D=3")
        #expect(try styled.request("age=2", body: "name=a+b&age=1\n").bodyText == "name=a+b&age=2")
        #expect(try styled.request(body: #"{"name": "a"}"#).bodyText == "name=a")
        #expect(try styled.refusal(body: "age=1") == ["The body field 'name' is required."])
    }

    @Test func theContentTypeHeaderChoosesAmongBodies() throws {
        let endpoint = try endpoint(
            "post /x", "requestBody: {content: {text/csv: {}, \(form): {\(pet)}, \(json): {\(pet)}}}")
        #expect(try endpoint.request("name=a").bodyText == #"{"name":"a"}"#)
        #expect(
            try endpoint.request("name=a", headers: ["Content-Type": form + "; charset=utf-8"]).bodyText == "name=a")
        #expect(try endpoint.request(body: "a,b", headers: ["Content-Type": "text/csv"]).bodyText == "a,b")
    }

    @Test func aBodyThatTheDescriptionOmitsIsStillSent() throws {
        let request = try endpoint("post /x", "").request(body: "[1]")
        #expect(request.bodyText == "[1]" && request.headers["Content-Type"] == json)
    }

    @Test func onlyAFileFieldGivenByNameReadsAFile() throws {
        let folder = try ScratchFolder()
        let path = try folder.write("bytes", to: "a.png").path
        let upload = try posting(
            "multipart/form-data",
            """
            schema: {properties: {note: {type: string}, meta: {type: object}, files: {items: {format: binary}}}}, \
            encoding: {files: {contentType: image/png}}
            """)
        let draft = TypedCall(
            upload, arguments: ["note=@" + path, "meta.a=1", "files=@" + path, "files=@" + path])
        let parts = try draft.build(baseURL: base).multipartFields.map {
            "\($0.name.text) \($0.text) \($0.isFile) \($0.contentType ?? "-")"
        }
        let file = "files \(path) true image/png"
        #expect(parts == ["note @\(path) false -", #"meta {"a":1} false application/json"#, file, file])
        #expect(try upload.refusal("files=a.png")[0].contains("files=@PATH"))
        #expect(try upload.refusal(body: #"{"files": ["@\#(path)"]}"#)[0].contains("files=@PATH"))
        #expect(try upload.refusal("files=@" + folder["none"].path)[0].contains("none"))
    }

    @Test func aMultipartListOfJSONHasAPartForEachItem() throws {
        let upload = try posting(
            "multipart/form-data", "schema: {properties: {a: {type: array}}}, encoding: {a: {contentType: \(json)}}")
        let parts = try TypedCall(upload, arguments: [#"a=[{"k":1},"b",[2]]"#]).build(baseURL: base).multipartFields
        #expect(parts.map(\.text) == [#"{"k":1}"#, #""b""#, "[2]"])
        #expect(parts.allSatisfy { $0.name.text == "a" && $0.contentType == json })
    }

    @Test func beforeVersion32AFormsListOfJSONIsOneValue() throws {
        let endpoint = try posting(
            form, "schema: {properties: {a: {type: array}}}, encoding: {a: {contentType: \(json)}}")
        #expect(try endpoint.request("a=[1,2]").bodyText == "a=%5B1%2C2%5D")
    }

    @Test func swaggerFormDataBecomesAForm() throws {
        let fields = "{name: a, in: formData, type: array, items: {type: integer}, required: true}"
        let plain = try endpoint("post /x", "parameters: [\(fields)]", rest: "swagger: '2.0'")
        #expect(try plain.request("a=1", "a=2").bodyText == "a=1,2")
        #expect(try plain.refusal() == ["The body field 'a' is required."])
        let upload = try endpoint(
            "post /x", "parameters: [\(fields), {name: f, in: formData, type: file}]", rest: "swagger: '2.0'")
        #expect(upload.bodies.map(\.kind) == [.multipart])
        #expect(TypedCall(upload).fields.map(\.parameter.schema.isFile) == [false, true])
    }
}
