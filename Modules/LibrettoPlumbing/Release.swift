/// What this release says of itself.
public enum Release {
    /// The one place that has the number. `--version`, the tarball's name and the `User-Agent` come from it.
    public static let version: String = "2.0.0"
}
