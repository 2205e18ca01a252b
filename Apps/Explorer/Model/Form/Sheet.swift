import ExplorerCatalog
import ExplorerExport
import ExplorerScreen
import ExplorerStorage
import Libretto

/// The form of one endpoint, or of any URL.
final class Sheet {
    static let methodKey: String = ":method"
    static let urlKey: String = ":URL"
    static let fileKey: String = "upload:file"

    let endpoint: Endpoint?
    let form: Form
    /// What the description declares. The form may have more, which the user added.
    let declared: [Field]
    let pageParameters: [PageParameter]
    /// Whether a reply that is a description is opened as one.
    var opensDescriptions: Bool = false
    /// Whether it was filled from a stored request, in which a mask stands for each secret.
    var isRestored: Bool = false

    init(_ endpoint: Endpoint?, present: @escaping (any Dialog) -> Void) {
        self.endpoint = endpoint
        let draft = endpoint.map { RequestDraft($0) }
        (declared, pageParameters) = (draft?.fields ?? [], draft?.pageParameters ?? [])
        form = Form(
            endpoint.map { [declared] in Self.fields(of: $0, declared: declared) } ?? Self.urlFields, present: present)
    }

    var title: Line { endpoint?.title ?? Line("Any URL", .heading) }

    /// A long form counts its values instead, as they may be out of view.
    var summary: String {
        guard form.isLong else { return Prose.sentence(endpoint?.summary ?? "") }
        return "\(form.fields.count { !$0.editor.isEmpty }) of \(form.fields.count) set"
    }

    /// Puts each of the server's complaints beside the field that it names.
    func mark(_ errors: [FieldError]) {
        for error in errors {
            let root = error.field.prefix { $0 != "." && $0 != "[" }
            let named = [error.field, String(root)].lazy.compactMap { name in
                self.form.fields.firstIndex { $0.name.lowercased() == name.lowercased() && !$0.place.isEmpty }
            }
            guard let index = named.first ?? form.fields.firstIndex(where: \.isWholeBody) else { continue }
            let isExact = form.fields[index].name == error.field
            form.fields[index].complain(isExact ? error.message : "\(error.field): \(error.message)")
            if form.fields[index].isWholeBody {
                form.fields[index].flagged.append(String(error.field.split(separator: ".").last ?? ""))
            }
        }
        form.selectProblem(editing: false)
    }

    func forgetSecrets() {
        for index in form.fields.indices where form.fields[index].isSecret && form.fields[index].expandsVariables {
            form.fields[index].text = ""
        }
    }

    private static var urlFields: [FormField] {
        let methods = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"]
        var method = FormField(place: "", name: "method", isRequired: true, choices: methods)
        method.text = "GET"
        let url = FormField(place: "", name: "URL", isRequired: true, expandsVariables: false)
        return [method, url, .body("", mediaType: "optional: json or text")]
    }

    private static func fields(of endpoint: Endpoint, declared: [Field]) -> [FormField] {
        let content = endpoint.bodies.first
        let hasMembers =
            (content?.kind == .form || content?.kind == .multipart) && declared.contains { $0.parameter.place == .body }
        var fields = declared.filter { $0.parameter.place != .body || hasMembers }.map(FormField.init)
        var schemes: Set<String> = []
        for scheme in endpoint.security.joined() where schemes.insert(scheme.name).inserted {
            if case .unsupported = scheme.kind { continue }
            let help = "Type the secret, or name a variable as ${NAME}. It is never stored. " + scheme.docs
            fields.append(FormField(place: "auth", name: scheme.name, isSecret: true, help: help))
        }
        // Required values come first, where they are seen without scrolling.
        fields = fields.filter(\.isRequired) + fields.filter { !$0.isRequired }
        // Some descriptions give every GET an optional form that has no members.
        guard let content, !hasMembers, content.kind != .form || endpoint.requiresBody || !endpoint.method.isSafe
        else { return fields }
        if content.kind == .other {
            fields.append(
                FormField(
                    place: "upload", name: "file", placeholder: "a path, to send a file as the body",
                    expandsVariables: false))
        }
        let text = endpoint.requiresBody || !endpoint.method.isSafe ? content.startingText : ""
        return fields + [
            .body(text, mediaType: content.mediaType, isRequired: endpoint.requiresBody && content.kind != .other)
        ]
    }
}

extension Field {
    var isFile: Bool { parameter.place == .body && (parameter.schema.items ?? parameter.schema).isFile }
}

extension FormField {
    fileprivate init(_ field: Field) {
        let (parameter, isFile) = (field.parameter, field.isFile)
        let kind = isFile ? "a file's path" : parameter.schema.summary
        let example = field.hint.map { (parameter.schema.defaultValue == nil ? "such as " : "by default ") + $0 }
        let syntax = isFile ? nil : field.isList ? "as a,b or JSON" : parameter.schema.kind == .object ? "as JSON" : nil
        let hints = [kind == "any" ? nil : kind, example ?? syntax].compactMap { $0 }
        self.init(
            place: parameter.place.rawValue, name: parameter.name, isRequired: parameter.isRequired,
            isSecret: field.isSecret, placeholder: hints.joined(separator: ", "),
            help: (parameter.isDeprecated ? "Deprecated. " : "") + parameter.docs, choices: field.choices)
        isList = field.isList
        // Nothing that a description wrote may read the user's files or environment.
        if !isFile { text = field.presetText ?? "" }
        expandsVariables = text.isEmpty && choices.isEmpty && (isSecret || parameter.place == .header)
    }
}
