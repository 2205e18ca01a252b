// Uses the package of Fixtures/packages/shop.yaml as its users would. Nothing leaves the process.
import Shop
import ShopTesting

func check(_ claim: String, _ holds: Bool) {
    print(holds ? "ok    " : "FAILED", claim)
}

func decode<Value: Decodable>(_ text: String, as type: Value.Type = Value.self) throws -> Value {
    try FastJSONParser().decode(type, from: Data(text.utf8))
}

func body(of route: some Route) throws -> String {
    String(decoding: try ShopAPI.client().request(for: route).body?.data ?? Data(), as: UTF8.self)
}

func answering(status: Int = 200, type: String = "application/json", _ text: String) -> MockTransport {
    MockTransport(status: status, headers: ["Content-Type": type], body: Data(text.utf8))
}

// Enums.
check("a discriminator chooses", try decode(#"{"kind":"dog","name":"Bo"}"#) == Pet.dog(Dog(name: "Bo")))
check("a new kind is kept", try decode(#"{"kind":"eel","name":"E"}"#) == Pet.unknown(["kind": "eel", "name": "E"]))
check("a named kind has to decode", (try? decode(#"{"kind":"dog"}"#, as: Pet.self)) == nil)
check("the tag is added", try body(of: AddPet(body: .cat(Cat(name: "Mo")))) == #"{"kind":"cat","name":"Mo"}"#)
check("another case's tag is refused", (try? body(of: AddPet(body: .dog(Dog(kind: "cat", name: "Bo"))))) == nil)
check(
    "a tag that names no case is sent", try body(of: AddPet(body: .dog(Dog(kind: "pup", name: "Bo")))).contains("pup"))
let gone: Order = try decode(#"{"buyer":{"id":"a","deleted":true},"tip":"","payment":{"amount":2,"till":1}}"#)
check("the closest object wins", gone.buyer == .gone(Gone(id: "a", deleted: true)) && gone.tip == .empty)
check("a case has the shared members", gone.payment == .cash(.init(amount: 2, till: 1)))
check("a whole number stays one", try decode(#"{"tip":9007199254740993}"#, as: Order.self).tip == .integer(1 << 53 + 1))
let deep = (0..<60).reduce("\"x\"") { inner, _ in #"{"inner":\#(inner),"value":"w"}"# }
var filter: Filter = try decode(deep)
var depth = 0
while case .word(let word) = filter {
    filter = word.inner
    depth += 1
}
check("a deep tree of like cases decodes", depth == 60 && filter == .string("x"))
check(
    "items with no type may be one",
    try decode(#"{"gifts":{"name":"A"}}"#, as: Order.self).gifts == .cat(Cat(name: "A")))
let lists = String(repeating: #"{"inner":"#, count: 60) + "1" + String(repeating: #","value":true}"#, count: 60)
check("a tree that fits no case is kept", try decode(lists) == Filter.unknown(JSON(parsing: lists)))

let visit: Visit = try decode(
    #"{"event":{"type":"said","by":"picture"},"form":{"version":2},"flock":[{"is":"bird"}],"box":{"holds":{"is":"bird"}}}"#
)
let picture = Picture(additionalProperties: ["type": "said", "by": "picture"])
check("an inner discriminator chooses", visit.event == .picture(picture))
check("a number can be one", visit.form == ._2(NewForm(version: 2)))
check("lists go by their elements", visit.flock == .birdList([Bird()]))
check("an inner constant chooses", visit.box == .cage(Visit.Box.Cage(holds: Bird())))
let song: JSON = ["type": "said", "by": "song"]
check("a new inner kind is kept", try decode(#"{"event":\#(song)}"#, as: Visit.self).event == .unknown(song))
check(
    "every tag is added, with its type",
    try body(of: AddVisit(body: Visit(event: .picture(Picture()), form: ._2(NewForm()))))
        == #"{"event":{"by":"picture","type":"said"},"form":{"version":2}}"#)
check("another case's number is refused", (try? body(of: AddVisit(body: Visit(form: ._2(NewForm(version: 1)))))) == nil)

// Objects.
let order: Order = try decode(
    #"{"id":"7","due":"2030-01-31","placed":"2030-01-31T12:00:00","paid":60,"note":null,"new":[1],"stock":{"a":2}}"#)
check("a quoted number is a number", order.id == 7)
check(
    "extra members are kept",
    order.additionalProperties == ["new": [1]] && order.stock?.additionalProperties == ["a": 2])
check("null is nil, and equal to it", try decode(#"{"note":null}"#) == Order())
var other = order
other.before = Order()
check("a boxed property counts for equality", other != order)
other = order
other.additionalProperties = [:]
check("so do extra members", other != order)
check("and a route's properties", GetOrder(id: 1) != GetOrder(id: 2) && GetOrder(id: 1) == GetOrder(id: 1))
check("a date is a day", order.due == CalendarDate(year: 2030, month: 1, day: 31) && CalendarDate("2030-02-30") == nil)
check("a Unix time is an instant", order.paid?.date == Date(timeIntervalSince1970: 60))
check("no zone is guessed", order.placed != nil && order.placed?.date == nil)
let east = TimeZone(secondsFromGMT: 3600) ?? .gmt
check("a zone can be given", order.placed?.date(in: east) == Timestamp("2030-01-31T11:00:00Z")?.date)
check("a date is written in UTC", "\(Timestamp(Date(timeIntervalSince1970: 1.007)))" == "1970-01-01T00:00:01.007Z")
check("a wrong member fails", (try? decode(#"{"due":"soon"}"#, as: Order.self)) == nil)
check("a component keeps its name", OrderAddress(line: "a").line == "a")
check("equal models hash alike", Set([try decode(#"{"note":null}"#), Order(), order]).count == 2)
check("a model with an id is identifiable", (Buyer(id: "b") as any Identifiable<String>).id == "b")
check("known values are listed", Order.State.allCases == [.open, .noneValue, .closed])
let late: Order = try decode(#"{"state":"late"}"#)
check("a new value is kept", late.state?.rawValue == "late" && late.state?.isKnown == false)
let payment: Payment = try decode(#"{"amount":1.10,"from":{"iban":"x","last4":"1"},"status":"paid"}"#)
check("a decimal is exact", try body(of: Pay(body: Payment(amount: payment.amount * 3, pin: "1"))).contains(":3.3,"))
check("a tie keeps all and is neither", payment.from == .unknown(["iban": "x", "last4": "1"]))
check("a reply needs no write-only member", payment.pin == nil)
let refund: Refund = try decode(#"{"amount":1,"status":"paid","reason":{"status":"late","before":{"code":2}}}"#)
check("an inherited member has its base's type", refund.status == Payment.Status.paid)
check("an inner name hides no outer one", refund.reason == .init(status: .late, before: Status(code: 2)))

// Bodies.
check(
    "a named object in a PATCH is one too, and takes literals",
    try body(of: EditOrder(id: 1, body: OrderPatch(id: 2, note: "n", before: .value(OrderPatch(note: .null)))))
        == #"{"before":{"note":null},"id":2,"note":"n"}"#)
let changes = OrderPatch(note: .null, address: .value(OrderPatch.Address(city: .null)))
check(
    "a PATCH tells null from absent",
    try body(of: EditOrder(id: 1, body: changes)) == #"{"address":{"city":null},"note":null}"#)
check("a form can be sent", try body(of: AddPetAsForm(name: "a b")) == "name=a%20b")
for (size, expected) in [(2, "collar%5Bbell%5D%5Bsize%5D=2&name=a"), (nil, "name=a")] {
    let collar = AddPetAsForm.Collar.object(.init(bell: .init(size: size)))
    check("an enum in a form is its value", try body(of: AddPetAsForm(name: "a", collar: collar)) == expected)
}
check("a string is sent as JSON", try body(of: ResetMotto(body: "[1]")) == #""[1]""#)
check("text for a file is a file", try body(of: AddPhoto(photo: .text("a"))).contains(#"filename="photo""#))
check("XML can be sent", try body(of: AddPetAsXML(body: .text("<pet/>"))) == "<pet/>")
let photo = AddPhoto(photo: .data(Data("png".utf8), filename: "a.png"), crop: AddPhoto.Crop(width: 3))
check("parts are sent", try body(of: photo).contains(#"filename="a.png""#) && body(of: photo).contains(#"{"width":3}"#))

// Servers and credentials.
let credentials = ShopAPI.Credentials(key: "k", login: BasicAuthenticator(username: "a", password: "b"))
for base in [nil, URL(string: "http://stage.test/x")] {
    let transport = answering(#"{"id":1}"#)
    let client = ShopAPI.client(baseURL: base, credentials: credentials, transport: transport)
    _ = try await client.send(GetOrder(id: 1))
    try await client.send(photo)
    _ = try await client.send(WatchNews())
    let expected =
        base == nil
        ? ["https://shop.test/v2/orders/1", "https://files.test/up/photos", "https://shop.test/v2/news"]
        : ["orders/1", "photos", "news"].map { "http://stage.test/x/" + $0 }
    check("the base URL decides", transport.requests.map(\.url.absoluteString) == expected)
    check("a key goes where it is accepted", transport.requests.map { $0.headers["X-Key"] } == ["k", nil, nil])
    check("a login too", transport.requests.map { $0.headers["Authorization"] } == [nil, "Basic YTpi", nil])
}
let stage = URL(string: "http://stage.test/x")
let issuer = answering(#"{"access_token":"t1","token_type":"Bearer"}"#)
let scheme = ShopAPI.oauth(clientID: "app", secret: "s", baseURL: stage, transport: issuer)
let token = try await scheme.signInAsClient(scopes: scheme.scopes)
_ = try await ShopAPI.client(baseURL: stage, credentials: .init(oauth: token), transport: issuer).send(GetOrder(id: 1))
check("tokens come from the given server", issuer.requests.first?.url.absoluteString == "http://stage.test/token")
check("and are sent", issuer.requests.last?.headers["Authorization"] == "Bearer t1")
let home = URL(string: "shop://back") ?? URL(filePath: "/")
let visitor = try await scheme.signInWithBrowser(redirectURL: home) { page in
    check("the page is on the given server", page.absoluteString.hasPrefix("http://stage.test/allow?"))
    let state = page.query()?.split(separator: "&").first { $0.hasPrefix("state=") } ?? ""
    return URL(string: "shop://back?code=c1&\(state)") ?? home
}
check("a code goes to its own flow's address", issuer.requests.last?.url.absoluteString == "http://stage.test/code")
_ = try await ShopAPI.client(credentials: .init(oauth: visitor), transport: issuer).send(GetOrder(id: 1))
check("and its token is sent", issuer.requests.last?.headers["Authorization"] == "Bearer t1")
check("a flow that is not described throws", (try? await scheme.signIn(username: "a", password: "b")) == nil)

// Replies.
for (status, expected) in [
    (404, AddPet.Failure.notFound(Missing(message: "m"))), (422, .clientError(ErrorModel(message: "m"))),
] {
    do {
        _ = try await ShopAPI.client(transport: answering(status: status, #"{"message":"m"}"#)).send(AddPetAsForm())
        check("a failure throws", false)
    } catch {
        check("the status chooses the error's type", AddPet.errorBody(in: error) == expected)
    }
}
func reply<Request: Route>(_ text: String, to route: Request) async throws -> Request.Output {
    try await ShopAPI.client(transport: answering(status: text.isEmpty ? 204 : 200, text)).send(route)
}
check("a JSON string loses its quotes", try await reply(#""a\nb""#, to: GetMotto()) == "a\nb")
check("and is not made of a number", (try? await reply("1", to: GetMotto())) == nil)
for (text, expected) in [(#""a""#, "a"), ("null", nil), ("", nil)] {
    check("it may be missing", try await reply(text, to: ResetMotto(body: "a")) == expected)
}
func visit(_ status: Int, _ text: String) async throws -> AddVisit.Output {
    try await ShopAPI.client(transport: answering(status: status, text)).send(AddVisit(body: Visit()))
}
let queued = try await visit(202, #"{"job":1}"#)
check("a second success has its type", queued == .accepted(AddVisit.AcceptedReply(job: 1)))
let both = #"{"room":"a","job":1}"#
let chosen = (try await visit(202, both), try await visit(200, both))
let isByStatus = if case (.accepted, .ok) = chosen { true } else { false }
check("the status chooses between successes", isByStatus)
check("a body that does not fit its status throws", (try? await visit(200, #"{"job":1}"#)) == nil)
check("another status is unknown", try await visit(203, "{}") == .unknown(status: 203, body: Data("{}".utf8)))
func pay(_ status: Int, _ text: String, type: String = "application/json") async -> Result<Pay.Success, any Error> {
    let client = ShopAPI.client(transport: answering(status: status, type: type, text), interceptors: [])
    do { return .success(try await client.send(Pay(body: payment))) } catch { return .failure(error) }
}
func failure(_ result: Result<Pay.Success, any Error>) -> Pay.Failure? {
    if case .failure(let error) = result { Pay.errorBody(in: error) } else { nil }
}
let one: Payment = try decode(#"{"amount":1}"#)
check("a pending payment is not paid", try await pay(202, #"{"amount":1}"#).get() == .accepted(one))
check("replies differ by case", Pay.Success.ok(one) != .accepted(one) && Pay.Failure.conflict != .gone)
check("and by value", Pay.Success.ok(one) != .ok(payment) && Pay.Failure.gone == .gone)
check("a failure needs no body", await failure(pay(409, "")) == .conflict)
check(
    "a gateway's page is no described body",
    await failure(pay(402, "<p>", type: "text/html")) == .unknown(status: 402, body: Data("<p>".utf8)))
let thrown: [any Error] = [Pay.Failure.gone, Missing(message: "m")]
check("error bodies are errors", thrown.last as? Missing == Missing(message: "m"))
let table = answering(type: "text/csv; charset=utf-8", "a,b\n")
let report = try await ShopAPI.client(transport: table).send(ListPayments(format: .csv))
check("the media type chooses", report == .okAsCSV("a,b\n") && table.requests[0].headers["Accept"] == "text/csv")
check("JSON is the usual one", try await reply(#"[{"amount":1}]"#, to: ListPayments()) == .ok([one]))
let listed = ShopAPI.client(transport: answering(#"[{"amount":1}]"#)).items(ListPayments().paginated)
check("and can be paged", try await listed.reduce(into: []) { $0.append($1) } == [one])
let news = answering(type: "text/event-stream", "data: {\"kind\":\"dog\",\"name\":\"Bo\"}\n\n")
var pets: [Pet] = []
for try await event in WatchNewsStreaming().events(from: ShopAPI.client(transport: news)) { pets.append(event.value) }
check("events are typed", pets == [.dog(Dog(name: "Bo"))] && news.requests[0].headers["Accept"] == "text/event-stream")
var lines: [Missing] = []
let log = ShopAPI.client(transport: answering(type: "application/x-ndjson", "{\"message\":\"a\"}\n"))
for try await line in ReadLog().lines(from: log) { lines.append(line) }
check("lines are typed", lines == [Missing(message: "a")])
let samples = try await ShopAPI.sampleClient().send(ListPets(born: order.due, limit: 5))
check("an example answers offline", samples == [.cat(Cat(name: "Mo", lives: 9, additionalProperties: ["kind": "cat"]))])
