import Foundation

/// One nginx process on loopback. It serves the files of `folder`, takes PUTs into it, and has a few routes:
///
/// `/about` tells the protocol, the connection's number and the client's name. `/logged` appends its query to
/// `logged.log`. `/down` redirects to plain HTTP, `/moved` to `/about`, `/drop` closes unanswered, and under `/slow/`
/// the files come a byte a second. `/socket/` passes a WebSocket on to the port in its query.
public struct Nginx: Sendable {
    public enum Listener: CaseIterable, Sendable {
        case plain, http2, http1
        /// Wants a client certificate.
        case mutual
        /// Ends each HTTP/2 connection after ten requests.
        case brief
        case misnamed, expired
    }

    public let folder: ScratchFolder
    public let certificates: Certificates
    public let process: ChildProcess
    private let ports: [Listener: Int]

    public static var shared: Nginx { get async throws { try await starting.value } }
    private static let starting = Task { try await Nginx() }

    public init() async throws {
        folder = try ScratchFolder()
        certificates = try await Certificates()
        let program = ["/usr/sbin/nginx"].first(where: FileManager.default.isExecutableFile) ?? "nginx"
        var complaint = ""
        // Another process can take a port between its choice and nginx's start.
        for _ in 1...3 {
            let ports = Dictionary(uniqueKeysWithValues: try Listener.allCases.map { ($0, try Self.freePort()) })
            let file = try folder.write(Self.configuration(folder.url.path, certificates, ports), to: "nginx.conf")
            let process = try ChildProcess([program, "-p", folder.url.path, "-e", "stderr", "-c", file.path])
            let mark = folder["nginx.pid"].path
            _ = await eventually { FileManager.default.fileExists(atPath: mark) || !process.errors.isEmpty }
            if FileManager.default.fileExists(atPath: mark) {
                (self.process, self.ports) = (process, ports)
                return
            }
            complaint = process.errors
            process.signal(SIGKILL)
        }
        throw SetupFailure("nginx did not start. It said: \(complaint)")
    }

    public var unixSocket: URL { folder["nginx.sock"] }

    public subscript(listener: Listener, target: String) -> URL {
        URL(string: "\(listener == .plain ? "http" : "https")://127.0.0.1:\(ports[listener] ?? 0)\(target)")!
    }

    private static func configuration(_ root: String, _ files: Certificates, _ ports: [Listener: Int]) -> String {
        func server(_ listener: Listener, _ kind: String, certificate: String = "server", _ more: String = "") -> String
        {
            """
            server {
                listen 127.0.0.1:\(ports[listener] ?? 0) \(kind) backlog=4096;
                ssl_certificate \(files[certificate + ".pem"].path);
                ssl_certificate_key \(files[certificate + ".key"].path);
                \(more)
                location / { dav_methods PUT; }
                location /slow/ { alias \(root)/; limit_rate 1; }
                location = /about { return 200 "$server_protocol $connection $ssl_client_s_dn"; }
                location = /resumed { keepalive_timeout 0; return 200 "$ssl_session_reused"; }
                location = /logged { access_log \(root)/logged.log query; return 200 "$args"; }
                location = /down { return 302 http://127.0.0.1:\(ports[.plain] ?? 0)/about; }
                location = /moved { return 302 /about; }
                location = /drop { return 444; }
                location /socket/ {
                    proxy_pass http://127.0.0.1:$arg_port;
                    proxy_http_version 1.1;
                    proxy_set_header Upgrade $http_upgrade;
                    proxy_set_header Connection upgrade;
                }
            }
            """
        }
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map { "\($0)_temp_path \(root)/\($0);" }
        return """
            daemon off;
            master_process off;
            pid \(root)/nginx.pid;
            error_log stderr emerg;
            events { worker_connections 4096; }
            http {
                root \(root);
                \(temporary.joined(separator: " "))
                log_format query $args;
                access_log off;
                sendfile on;
                keepalive_requests 100000000;
                client_max_body_size 0;
                types { application/json json; }
                gzip_static on;
                ssl_protocols TLSv1.2 TLSv1.3;
                \(server(.plain, "", "listen unix:\(root)/nginx.sock;"))
                \(server(.http2, "ssl http2"))
                \(server(.http1, "ssl"))
                \(server(.mutual, "ssl http2", "ssl_client_certificate \(files["ca.pem"].path); ssl_verify_client on;"))
                \(server(.brief, "ssl http2", "keepalive_requests 10;"))
                \(server(.misnamed, "ssl", certificate: "misnamed"))
                \(server(.expired, "ssl", certificate: "expired"))
            }
            """
    }

    private static func freePort() throws -> Int {
        #if os(Linux)
        let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        #else
        let descriptor = socket(AF_INET, SOCK_STREAM, 0)
        #endif
        defer { close(descriptor) }
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = UInt32(0x7F00_0001).bigEndian
        var size = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isBound = withUnsafeMutablePointer(to: &address) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(descriptor, $0, size) == 0 && getsockname(descriptor, $0, &size) == 0
            }
        }
        guard isBound else { throw SetupFailure("Cannot find a free port: error \(errno)") }
        return Int(UInt16(bigEndian: address.sin_port))
    }
}
