import ExplorerStorage
import Libretto

extension Sheet {
    /// Knows the form's secrets even if no request can be built from it yet.
    var redactor: Redactor {
        var request = NetworkRequest(url: URL(filePath: "/"))
        request.secretNames = Set(declared.filter(\.isSecret).map(\.parameter.name))
        return Redactor(request: request)
    }

    func stored(api: String?) -> StoredRequest {
        let named = form.fields.filter { !$0.place.isEmpty && !$0.isWholeBody && !$0.editor.isEmpty }
        return StoredRequest(
            api: endpoint == nil ? nil : api, method: endpoint?.method.rawValue ?? form[Self.methodKey],
            target: endpoint?.path ?? form[Self.urlKey], values: Dictionary(named.map { ($0.key, $0.text) }) { $1 },
            body: form.values(in: FormField.wholeBody).first?.value)
    }

    /// Takes a stored request's values. A secret that was left out becomes a problem, unless it authenticates: that
    /// may come from elsewhere.
    func fill(from request: StoredRequest) {
        isRestored = true
        for index in form.fields.indices {
            form.fields[index].text = form.fields[index].isWholeBody ? request.body ?? "" : ""
        }
        (form[Self.methodKey], form[Self.urlKey]) = (request.method, request.target)
        for (key, value) in request.values.sorted(by: <) {
            let place = String(key.prefix { $0 != ":" })
            guard place != "auth" || value != Redactor.mask else { continue }
            form.set(String(key.dropFirst(place.count + 1)), in: place, to: value)
        }
        markMasks()
        for index in form.fields.indices where form.fields[index].text == Redactor.mask {
            form.fields[index].editor = TextEditor(isMultiline: form.fields[index].isWholeBody)
        }
    }

    /// Keeps a mask from being sent in the place of a secret.
    func markMasks() {
        for index in form.fields.indices where isRestored && form.fields[index].text.contains(Redactor.mask) {
            let isWholeBody = form.fields[index].isWholeBody && form.fields[index].text == Redactor.mask
            form.fields[index].complain(
                isWholeBody
                    ? "Only a JSON body of up to 256 KiB is stored. Enter this one again."
                    : "A secret here was not stored. Type it again.")
        }
    }
}
