/// What one of curl's options means here. Those without a case of their own are named to the user.
enum CurlOption {
    case url, method, header, user, userAgent, referer, cookie, bearer, range, upload
    case data, binaryData, rawData, encodedData, json, query, form, formString
    case get, head
    /// It concerns curl's own output, or asks for what is done anyway.
    case harmless(takesValue: Bool)
    /// It would change the call, and is not followed.
    case unsupported(takesValue: Bool)

    private static let known: [(names: String, option: CurlOption)] = [
        ("--url", .url), ("-X --request", .method), ("-H --header", .header), ("-u --user", .user),
        ("-A --user-agent", .userAgent), ("-e --referer", .referer), ("-b --cookie", .cookie),
        ("--oauth2-bearer", .bearer), ("-r --range", .range), ("-T --upload-file", .upload),
        ("-d --data --data-ascii", .data), ("--data-binary", .binaryData), ("--data-raw", .rawData),
        ("--data-urlencode", .encodedData), ("--json", .json), ("--url-query", .query), ("-F --form", .form),
        ("--form-string", .formString), ("-G --get", .get), ("-I --head", .head),
        (
            "-s --silent -S --show-error -v --verbose -i --include --show-headers -L --location --compressed -g "
                + "--globoff -f --fail --fail-with-body -N --no-buffer -# --progress-bar --no-progress-meter --basic",
            .harmless(takesValue: false)
        ),
        ("-w --write-out", .harmless(takesValue: true)),
        (
            "-o --output -D --dump-header -c --cookie-jar -m --max-time --connect-timeout --retry --retry-delay "
                + "--retry-max-time --max-redirs -x --proxy -U --proxy-user --noproxy --proxy-header --socks5 "
                + "--socks5-hostname --cacert --capath -E --cert --cert-type --key --key-type --pass --ciphers "
                + "--pinnedpubkey --resolve --connect-to --unix-socket --interface --limit-rate -K --config "
                + "--aws-sigv4 --netrc-file -C --continue-at -z --time-cond --trace --trace-ascii --output-dir "
                + "--request-target --variable --tls-max --proto --stderr --etag-save --etag-compare -y -Y",
            .unsupported(takesValue: true)
        ),
    ]

    private static let byName: [String: CurlOption] = Dictionary(
        uniqueKeysWithValues: known.flatMap { names, option in names.split(separator: " ").map { (String($0), option) }
        })

    init(named name: String) { self = Self.byName[name] ?? .unsupported(takesValue: false) }

    var takesValue: Bool {
        switch self {
        case .get, .head: false
        case .harmless(let takesValue), .unsupported(let takesValue): takesValue
        default: true
        }
    }
}
