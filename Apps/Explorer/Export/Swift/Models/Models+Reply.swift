import Libretto

extension Models {
    /// The output of a call that got `response`, or `nil` for `Void`. `noun` is what its address calls the resource.
    mutating func output(inferredFrom response: NetworkResponse, page: Page<JSON>?, noun: String) -> Shape? {
        guard !response.body.isEmpty else { return nil }
        guard let body = page?.body ?? (try? response.decode(JSON.self)) else {
            return response.headers.mediaType?.hasPrefix("text/") == true ? .string : .data
        }
        guard let path = page?.collectionKeyPath?.components, let listKey = path.prefix(while: { $0 != "*" }).last
        else {
            let shape = shape(inferredFrom: [body], named: noun, as: .reply)
            return shape == .string ? .json : shape
        }
        itemNames[listKey] = noun
        defer { itemNames = [:] }
        let shape = shape(inferredFrom: [body], named: noun + " Page", as: .reply)
        // What one page has beside its items, such as the next page's address, another page lacks.
        var pending = [(shape: shape, path: path[...])]
        while let (shape, path) = pending.popLast() {
            guard let index = shape.inlineRecord else { continue }
            for (position, property) in records[index].properties.enumerated() {
                let leadsToItems = property.key == path.first
                if !leadsToItems { records[index].properties[position].shape = property.shape.orNil }
                pending.append((property.shape, leadsToItems ? path.dropFirst() : []))
            }
        }
        return shape
    }
}
