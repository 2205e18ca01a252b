/// What one of curl's options means here. One that is not listed may change the request, and is refused.
enum CurlOption {
    case url, method, header, user, userAgent, referer, cookie, bearer, range, upload
    case data, binaryData, rawData, encodedData, json, query, form, formString
    case get, head, globOff
    /// It concerns curl's own output, or asks for what is done anyway.
    case harmless(takesValue: Bool)
    /// It says how long to try or where the reply goes, or relaxes a check. The request is the same without it.
    case leftOut(takesValue: Bool)

    private static let known: [(names: String, option: CurlOption)] = [
        ("--url", .url), ("-X --request", .method), ("-H --header", .header), ("-u --user", .user),
        ("-A --user-agent", .userAgent), ("-e --referer", .referer), ("-b --cookie", .cookie),
        ("--oauth2-bearer", .bearer), ("-r --range", .range), ("-T --upload-file", .upload),
        ("-d --data --data-ascii", .data), ("--data-binary", .binaryData), ("--data-raw", .rawData),
        ("--data-urlencode", .encodedData), ("--json", .json), ("--url-query", .query), ("-F --form", .form),
        ("--form-string", .formString), ("-G --get", .get), ("-I --head", .head),
        ("-g --globoff", .globOff),
        (
            "-s --silent -S --show-error -v --verbose -i --include --show-headers -L --location --compressed -f --fail "
                + "--fail-with-body --fail-early -N --no-buffer -# --progress-bar --no-progress-meter --basic -q "
                + "--disable --path-as-is --styled-output --no-styled-output --trace-time --tcp-nodelay",
            .harmless(takesValue: false)
        ),
        ("-w --write-out", .harmless(takesValue: true)),
        (
            "-k --insecure --ssl-no-revoke --ssl-revoke-best-effort --location-trusted -O --remote-name -J "
                + "--remote-header-name -R --remote-time --create-dirs --no-clobber --remove-on-error --http1.1 "
                + "--http2 --no-keepalive --retry-all-errors --retry-connrefused",
            .leftOut(takesValue: false)
        ),
        (
            "-o --output --output-dir -D --dump-header -c --cookie-jar --etag-save --trace --trace-ascii --stderr -m "
                + "--max-time --connect-timeout --keepalive-time --retry --retry-delay --retry-max-time --max-redirs "
                + "--max-filesize --limit-rate -y --speed-time -Y --speed-limit --cacert --capath",
            .leftOut(takesValue: true)
        ),
    ]

    private static let byName: [String: CurlOption] = Dictionary(
        uniqueKeysWithValues: known.flatMap { names, option in names.split(separator: " ").map { (String($0), option) }
        })

    init(named name: String) throws {
        guard let option = Self.byName[name] else {
            let hasOwn = ["-x", "--proxy", "-E", "--cert", "--key"].contains(name)
            throw CallProblems(
                "\(name.prefix(40)) cannot be followed, and the request may be another without it. Take it out"
                    + (hasOwn ? ", and start Libretto with --proxy, --cert or --key." : " if it is not needed."))
        }
        self = option
    }

    var takesValue: Bool {
        switch self {
        case .get, .head, .globOff: false
        case .harmless(let takesValue), .leftOut(let takesValue): takesValue
        default: true
        }
    }
}
