extension Models {
    /// A struct of more words than this, its nested structs counted, is slow to compile and to copy.
    private static let weightLimit: Int = 400

    /// Notes the records that `shape` puts in a request. What only the server sets need not be given for them.
    mutating func markAsSent(_ shape: Shape) {
        var pending = [shape]
        while let shape = pending.popLast() {
            guard let index = shape.innermostRecord, !records[index].isSent else { continue }
            records[index].isSent = true
            for (position, property) in records[index].properties.enumerated() {
                if property.isReadOnly { records[index].properties[position].shape = property.shape.orNil }
                if !property.isReadOnly { pending.append(property.shape) }
            }
        }
    }

    /// Makes a class of each record that would contain itself, or be too large, as a struct.
    mutating func chooseClasses() {
        var weights = [Int?](repeating: nil, count: records.count)
        var isOpen = [Bool](repeating: false, count: records.count)
        for root in records.indices where weights[root] == nil {
            var stack = [(index: root, next: 0)]
            isOpen[root] = true
            while let (index, next) = stack.popLast() {
                let properties = records[index].properties
                guard next < properties.count else {
                    let weight = properties.reduce(0) { $0 + ($1.shape.inlineRecord.flatMap { weights[$0] } ?? 1) }
                    if weight > max(Self.weightLimit, properties.count) { records[index].isClass = true }
                    weights[index] = records[index].isClass ? 1 : weight
                    isOpen[index] = false
                    continue
                }
                stack.append((index, next + 1))
                guard let inner = properties[next].shape.inlineRecord, weights[inner] == nil else { continue }
                if isOpen[inner] {
                    records[inner].isClass = true
                } else {
                    isOpen[inner] = true
                    stack.append((inner, 0))
                }
            }
        }
    }
}
