import Foundation
import LibrettoCore
import LibrettoErrors
import TestSupport
import Testing

struct ServerMessageTests {
    struct Shape: CustomTestStringConvertible {
        let testDescription: String
        let body: String
        let message: String?
        let fields: [String]

        init(_ name: String, _ body: String, _ message: String?, _ fields: String...) {
            (testDescription, self.body, self.message, self.fields) = (name, body, message, fields)
        }
    }

    static let shapes = [
        Shape(
            "RFC 9457", #"{"type":"about:blank","title":"Low","status":403,"detail":"You have 30."}"#, "You have 30."),
        Shape("RFC 9457, wrong types", #"{"title":"Low","detail":7,"status":"x"}"#, "Low"),
        Shape(
            "RFC 9457, pointers", ##"{"title":"Bad","errors":[{"detail":"odd","pointer":"#/profile/age"}]}"##, "Bad",
            "profile.age: odd"),
        Shape(
            "GitHub", #"{"message":"Failed","errors":[{"resource":"Issue","field":"title","code":"missing"},"Hm"]}"#,
            "Failed", "title: missing"),
        Shape(
            "Stripe", #"{"error":{"type":"card_error","message":"Expired.","param":"exp_year","source":{"id":1}}}"#,
            "Expired.", "exp_year: Expired."),
        Shape(
            "Google",
            #"{"error":{"code":400,"message":"Bad","details":[{"fieldViolations":[{"field":"a.b","description":"x"}]}]}}"#,
            "Bad", "a.b: x"),
        Shape("JSON:API", #"{"errors":[{"status":"403","title":"No"},{"title":"T","detail":"Never"}]}"#, "No; Never"),
        Shape(
            "JSON:API, sources",
            #"{"errors":[{"detail":"x","source":{"pointer":"/data/attributes/a"}},{"title":"y","source":{"parameter":"b"}}]}"#,
            "a: x; b: y", "a: x", "b: y"),
        Shape("FastAPI", #"{"detail":"Not Found"}"#, "Not Found"),
        Shape("FastAPI, object", #"{"detail":{"message":"Gone"}}"#, "Gone"),
        Shape(
            "FastAPI, validation", #"{"detail":[{"loc":["body","items",0,"n"],"msg":"Required","input":{"a":1}}]}"#,
            "items.0.n: Required", "items.0.n: Required"),
        Shape(
            "DRF", #"{"email":["Taken.","Long."],"address":{"city":["Blank."]},"non_field_errors":["Mismatch."]}"#,
            "Mismatch.", "address.city: Blank.", "email: Taken.", "email: Long."),
        Shape("DRF, array", #"["Closed."]"#, "Closed."),
        Shape("DRF, password", #"{"password":["Too short."]}"#, "password: Too short.", "password: Too short."),
        Shape("Rails", #"{"errors":{"token":["required"]}}"#, "token: required", "token: required"),
        Shape("OAuth 2", #"{"error":"invalid_grant","error_description":"Revoked"}"#, "Revoked"),
        Shape("Slack", #"{"ok":false,"error":"missing_scope","needed":"chat:write"}"#, "missing_scope"),
        Shape(
            "Kubernetes",
            #"{"kind":"Status","status":"Failure","message":"Bad","details":{"causes":[{"field":"spec","message":"x"}]}}"#,
            "Bad", "spec: x"),
        Shape("GraphQL", #"{"data":null,"errors":[{"message":"No such field","path":["a"]}]}"#, "No such field"),
        Shape("Plain text", " Too busy\n", "Too busy"),
        Shape("HTML", "<html>Bad Gateway</html>", nil),
        Shape("Empty", "", nil),
    ]

    private func failure(
        _ body: String, status: Int = 400, as kind: NetworkError.Kind = .badRequest, headers: HTTPHeaders = [:]
    ) -> NetworkError {
        NetworkError(kind, response: NetworkResponse(status: status, headers: headers, body: Data(body.utf8)))
    }

    @Test(arguments: shapes)
    func theServersWordsAreFound(in shape: Shape) {
        let error = failure(shape.body)
        #expect(error.serverMessage == shape.message)
        #expect(error.fieldErrors.map { "\($0.field): \($0.message)" } == shape.fields)
        #expect(error.message(language: "en") == "The server did not understand the request.")
    }

    @Test func aFormEncodedOAuthErrorIsRead() {
        let form: HTTPHeaders = ["Content-Type": "application/x-www-form-urlencoded"]
        #expect(failure("error=bad&error_description=Not+now%21", headers: form).serverMessage == "Not now!")
    }

    @Test func aSuccessfulBodyIsAComplaintOnlyWhenItSaysSo() {
        #expect(failure(#"{"ok":false,"error":"no"}"#, status: 200, as: .decoding).serverMessage == "no")
        #expect(failure(#"{"message":"no"}"#, status: 200, as: .rejected).serverMessage == "no")
        let data = failure(#"{"message":"Hello","tags":["a"]}"#, status: 200, as: .decoding)
        #expect(data.serverMessage == nil && data.fieldErrors.isEmpty)
    }

    @Test func theServerCannotDriveATerminalOrFillIt() {
        let error = failure(#"{"message":"\u001b[2J\r\u009b","errors":{"\u0007":["\u001b"]}}"#)
        #expect(error.serverMessage == #"\u001B[2J\u000D\u009B"#)
        #expect(error.fieldErrors == [FieldError(field: #"\u0007"#, message: #"\u001B"#)])
        #expect(failure(String(repeating: "word ", count: 1000)).serverMessage?.count == 1001)
    }

    @Test func aDamagedBodyGivesNoControlCharacters() {
        var random = SeededGenerator(seed: 9)
        for _ in 0..<300 {
            var bytes = Array(Self.shapes[Int.random(in: 0..<19, using: &random)].body.utf8)
            bytes.insert(contentsOf: random.awkwardText(length: 3).utf8, at: .random(in: bytes.indices, using: &random))
            let error = failure(String(decoding: bytes, as: UTF8.self))
            let words = (error.serverMessage ?? "") + error.fieldErrors.map { $0.field + $0.message }.joined()
            #expect(!words.utf8.contains(0x1B))
        }
        #expect(failure(String(repeating: "[", count: 5000), headers: ["Content-Type": "a/json"]).serverMessage == nil)
    }
}
