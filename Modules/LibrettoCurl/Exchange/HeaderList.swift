import CCurl
import LibrettoCore
import LibrettoErrors
import LibrettoPlumbing

/// A request's header lines as libcurl wants them. It only reads them, so like requests share one list.
final class HeaderList {
    private let headers: HTTPHeaders
    private let isPlainGet: Bool
    private(set) var pointer: UnsafeMutablePointer<curl_slist>?

    init(_ headers: HTTPHeaders, isPlainGet: Bool) throws {
        self.headers = headers
        self.isPlainGet = isPlainGet
        // libcurl frames the body itself, and `framedLength` has checked that the caller agrees.
        for field in headers where !field.isNamed("Content-Length") && !field.isNamed("Transfer-Encoding") {
            let isBlank = field.value.utf8.allSatisfy { $0 == 0x20 || $0 == 0x09 }
            try append(isBlank ? field.name + ";" : field.name + ": " + field.value)
        }
        func lacks(_ name: String) -> Bool { !headers.contains { $0.isNamed(name) } }
        if lacks("User-Agent") { try append("User-Agent: " + NetworkRequest.defaultUserAgent) }
        // A range of a compressed body cannot be inflated.
        if lacks("Accept-Encoding"), lacks("Range") { try append("Accept-Encoding: gzip, deflate") }
        // A name with nothing after its colon keeps libcurl from adding that header.
        if lacks("Accept") { try append("Accept:") }
        if !isPlainGet, lacks("Content-Type") { try append("Content-Type:") }
        if !isPlainGet, lacks("Expect") { try append("Expect:") }
    }

    deinit { curl_slist_free_all(pointer) }

    func suits(_ other: HTTPHeaders, isPlainGet: Bool) -> Bool {
        isPlainGet == self.isPlainGet
            && headers.elementsEqual(other) { $0.name == $1.name && $0.value.hasSameBytes(as: $1.value) }
    }

    private func append(_ line: String) throws {
        guard let list = curl_slist_append(pointer, line) else { throw NetworkError.outOfMemory }
        pointer = list
    }
}
