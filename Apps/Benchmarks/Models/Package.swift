// swift-tools-version: 6.2
import PackageDescription

// A package of its own, so that building Libretto does not have to run the plugin.
let package = Package(
    name: "ModelBenchmark",
    platforms: [.macOS(.v13)],
    dependencies: [.package(name: "Libretto", path: "../../..")],
    targets: [
        .executableTarget(
            name: "ModelBenchmark", dependencies: [.product(name: "Libretto", package: "Libretto")], path: "Sources",
            plugins: [.plugin(name: "LibrettoGenerator", package: "Libretto")])
    ]
)
