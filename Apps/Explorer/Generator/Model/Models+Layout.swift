extension Models {
    /// A struct of more fields than this, its nested structs counted, is slow to compile and to copy.
    private static let weightLimit: Int = 12

    /// Finds the records that others have to keep on the heap.
    func chooseIndirectRecords() {
        var weights = [Int?](repeating: nil, count: records.count)
        var isOpen = [Bool](repeating: false, count: records.count)
        for root in records.indices where weights[root] == nil {
            var stack = [(index: root, next: 0)]
            isOpen[root] = true
            while let (index, next) = stack.popLast() {
                let properties = records[index].properties
                guard next < properties.count else {
                    let weight = properties.reduce(0) { $0 + ($1.shape.inlineRecord.flatMap { weights[$0] } ?? 1) }
                    if weight > Self.weightLimit { records[index].isIndirect = true }
                    weights[index] = records[index].isIndirect ? 1 : weight
                    isOpen[index] = false
                    continue
                }
                stack.append((index, next + 1))
                guard let inner = properties[next].shape.inlineRecord, weights[inner] == nil else { continue }
                if isOpen[inner] {
                    records[inner].isIndirect = true
                } else {
                    isOpen[inner] = true
                    stack.append((inner, 0))
                }
            }
        }
    }
}
