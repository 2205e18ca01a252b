/// Attached to the context of a call whose address a server chose, on an origin that the caller's credentials are not
/// meant for. The client sends it to exactly `url`, and without them.
package struct ForeignOrigin: Sendable {
    package let url: URL

    package init(url: URL) { self.url = url }
}
