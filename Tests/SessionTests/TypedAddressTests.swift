import ExplorerCatalog
import ExplorerSession
import Testing

/// Nothing is sent here.
struct TypedAddressTests {
    @Test(arguments: [
        ("localhost:8/a", "http"), ("LOCALHOST", "http"), ("api.localhost/a", "http"), ("127.0.0.2:8", "http"),
        ("[::1]:8/a", "http"), ("localhost.example.test", "https"), ("127.example.test", "https"),
        ("127.0.0.1.example.test", "https"), ("localhost:x@example.test/", "https"), ("localhostess:8", "https"),
        ("example.test/?to=http://a", "https"), ("nowhere", nil), ("/path", nil), ("./a.yaml", nil),
        ("ftp://a.test", nil), ("items.json?_size=5", nil),
        ("a.test:70000", nil),
    ])
    func onlyThisMachineGetsPlainHTTP(text: String, scheme: String?) {
        #expect(TypedAddress.url(text)?.scheme == scheme)
    }

    @Test(arguments: [
        ("/a", "http://h/v1/", "http://h/v1/a"), ("a?b=1", "http://h/v1?k=2", "http://h/v1/a?k=2&b=1"),
        ("?b=1", "http://h/v1", "http://h/v1?b=1"),
    ])
    func aPathGoesBelowTheBase(path: String, base: String, joined: String) {
        #expect(TypedAddress.joining(path, to: base) == joined)
    }

    @Test(arguments: [
        ("api.yaml", false), ("specs/api.yaml", false), ("/a.b/c", false), ("localhost:8", true), ("a.test/b", true),
    ])
    func aSourceIsAFileUnlessItCanOnlyBeAnAddress(source: String, isAddress: Bool) throws {
        #expect(try (TypedAddress.url(ofSource: source) != nil) == isAddress)
    }
}
