/// A type that is made from a whole response, such as an enum with a case for each status.
///
/// It can be a route's `Output` or `ErrorBody`.
public protocol ResponseDecodable {
    /// Reads the status, the headers and the body. `response.decode` has the route's parser and key path.
    init(response: NetworkResponse) throws
}
